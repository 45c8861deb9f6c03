package dev.deckle.ops.kernel;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.runtime.Evaluation;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The gate through which every primitive's result passes, to the recorders that are on in this evaluation. */
public final class Recording {
    private static final Evaluation.Slot<Recording> SLOT = new Evaluation.Slot<>(Recording.class);

    private final List<Recorder> recorders;

    private Recording(List<Recorder> recorders) {
        this.recorders = recorders;
    }

    /** Is told of each primitive that runs. A gradient tape is one. */
    public interface Recorder {
        void record(Step step);
    }

    public static List<Recorder> recorders() {
        Recording current = Evaluation.current().get(SLOT);
        return current == null ? List.of() : current.recorders;
    }

    public static void start(Recorder recorder) {
        List<Recorder> all = new ArrayList<>(recorders());
        all.add(recorder);
        use(all);
    }

    public static void stop(Recorder recorder) {
        List<Recorder> all = new ArrayList<>(recorders());
        all.remove(recorder);
        use(all);
    }

    /** Runs {@code body} unseen by any recorder, as a primitive does when it is computed with other ops. */
    public static <T> T unrecorded(Supplier<T> body) {
        List<Recorder> before = recorders();
        use(List.of());
        try {
            return body.get();
        } finally {
            use(before);
        }
    }

    private static void use(List<Recorder> recorders) {
        Evaluation.current().set(SLOT, recorders.isEmpty() ? null : new Recording(List.copyOf(recorders)));
    }

    /** Reports a primitive's result, which must be a new tensor, and returns it. */
    @CanIgnoreReturnValue
    public static Tensor record(String op, Tensor output, Rule rule, Tensor... inputs) {
        List<Recorder> recorders = recorders();
        if (!recorders.isEmpty()) {
            Step step = new Step(op, output, List.of(inputs), rule);
            recorders.forEach(recorder -> recorder.record(step));
        }
        return output;
    }
}
