package dev.deckle.benchmarks;

import com.google.common.io.Resources;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.Interpreter;
import dev.deckle.interpreter.Py;
import dev.deckle.library.Library;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** The names of {@code inputs.py} at one size and layout, and the timing of code that uses them. */
final class Inputs {
    /** How the values are spread over rows. */
    enum Layout {
        DENSE,
        RAGGED,
        /** One row has half of the values. */
        SKEWED,
        /** One row in a hundred has values. */
        EMPTY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final Limits limits;
    private final Map<String, Object> names;

    Inputs(Layout layout, int size) {
        // Room for any job whose result is in proportion to its input.
        limits = Limits.NONE.withCpuTime(Duration.ofSeconds(10)).withMemoryBytes((1 << 20) + 1000L * size);
        Interpreter session = new Interpreter(Library.standard());
        session.set("n", size);
        session.set("layout", layout.toString());
        Evaluation.run(Limits.NONE, RandomState.seeded(0), () -> session.run("inputs.py", resource("inputs.py")));
        names = session.globals();
    }

    static String resource(String name) {
        try {
            return Resources.toString(Resources.getResource(Inputs.class, name), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs the workload twice, which shows that it can be timed. */
    void rehearse(Workload workload) {
        prepare(workload, timed -> {
            Py.call(timed);
            return Py.call(timed);
        });
    }

    /** The least processor time that this thread takes for the workload, which is repeated for about {@code span}. */
    long nanos(Workload workload, Duration span) {
        return prepare(workload, timed -> {
            long least = Long.MAX_VALUE;
            long spent = 0;
            // The first call also compiles, so it stands alone only if it is very long.
            for (int calls = 0; spent < span.toNanos() * (calls < 2 ? 30 : 1); calls++) {
                long start = THREADS.getCurrentThreadCpuTime();
                Py.call(timed);
                long taken = THREADS.getCurrentThreadCpuTime() - start;
                least = Math.min(least, taken);
                spent += taken;
            }
            return least;
        });
    }

    @CanIgnoreReturnValue
    private <T> T prepare(Workload workload, Function<Object, T> use) {
        String code = workload.setup() + "\ndef timed():\n" + workload.timed().indent(4) + "timed";
        Interpreter session = new Interpreter(Library.standard());
        return Evaluation.run(limits, RandomState.seeded(1), () -> use.apply(session.run("timed", code, names::get)));
    }
}
