package dev.deckle.runtime;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A run of the user's code that the user did not ask for. It prints nothing, and its assignments are undone. */
public final class Trial {
    private static final Evaluation.Slot<Trial> SLOT = new Evaluation.Slot<>(Trial.class);
    private static final int BYTES_PER_CHANGE = 32;

    private final List<Runnable> undoings = new ArrayList<>();

    private Trial() {}

    public static <T> T run(Supplier<T> body) {
        Evaluation evaluation = Evaluation.current();
        Trial outer = evaluation.get(SLOT);
        Trial trial = new Trial();
        evaluation.set(SLOT, trial);
        try {
            return body.get();
        } finally {
            evaluation.set(SLOT, outer);
            Lists.reverse(trial.undoings).forEach(Runnable::run);
        }
    }

    public static boolean isRunning() {
        return Evaluation.current().get(SLOT) != null;
    }

    /** Says how to undo a change, in case it is made during a trial. */
    public static void undoBy(Runnable undoing) {
        Trial trial = Evaluation.current().get(SLOT);
        if (trial != null) {
            Budget.current().charge(BYTES_PER_CHANGE);
            trial.undoings.add(undoing);
        }
    }
}
