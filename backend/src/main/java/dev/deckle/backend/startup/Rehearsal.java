package dev.deckle.backend.startup;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.json.ValueWriter;
import dev.deckle.library.Library;
import dev.deckle.notebook.view.CellView;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.slf4j.LoggerFactory;

/**
 * Runs common code before anyone asks for it. Until the JIT has compiled them, which takes it seconds, the interpreter,
 * the kernels and the views are ten to fifty times slower. No result is kept.
 */
final class Rehearsal {
    static final String FIRST_CELL = """
            rows = tf.ragged.constant([[3.0, 1.0], [], [4.0]])
            print(f"{rows.shape}", [len(row) for row in rows.to_list()])
            [rows * 2, tf.reduce_sum(rows, axis=1), tfd.Normal(0.0, 1.0).log_prob(rows)]
            """;

    private static final String ROUND = """
            def practise(count, times):
                lengths = tf.random.uniform([count], 0, 16, tf.int64)
                values = tf.random.uniform([tf.reduce_sum(lengths)])
                rows = RaggedTensor.from_row_lengths(values, lengths)
                order = tf.random.shuffle(tf.range(count))
                for _ in range(times):
                    totals = tf.reduce_sum(rows, axis=1, keepdims=True)
                    scaled = tf.exp(rows / (totals + 1.0)) * 0.5 - rows
                    tf.concat([tf.gather(scaled, order), rows[:, :2]], axis=1).to_tensor()
                    tf.reduce_mean(tf.ragged.boolean_mask(rows, scaled > 0.2), axis=0)
                    tfd.Normal(0.0, 1.0).log_prob(values)
                with tf.GradientTape() as tape:
                    tape.watch(values)
                    loss = tf.reduce_sum(tf.square(rows - totals))
                return tape.gradient(loss, values)[:3]

            square = tf.ones([120, 120])
            for _ in range(200):
                square @ square
            [practise(5, 100), practise(6000, 3)]
            """;

    private static final List<String> DRAWN = List.of(
            "tfd.Normal(0., 1.)", "tf.ragged.range([3., 1.])", "tf.reduce_mean(tf.ragged.range([3., 1.]), axis=1)");

    private static final int DRAWINGS_IN_ROUND = 5;
    private static final int ROUNDS = 60;

    /** The compiler needs about as long as the rounds themselves. */
    private static final Duration REST = Duration.ofMillis(50);

    private Rehearsal() {}

    /** Runs each round only when the server is {@code idle}, so that no one waits for it. */
    static void runWhen(BooleanSupplier idle) {
        for (int round = 0; round < ROUNDS; round++) {
            await(idle);
            if (!runRound()) {
                return;
            }
        }
        await(idle);
        // Each of the next collections would copy what the start left, and the JVM would answer by growing the heap.
        System.gc();
    }

    private static void await(BooleanSupplier idle) {
        do {
            sleepUninterruptibly(REST);
        } while (!idle.getAsBoolean());
    }

    static boolean runRound() {
        boolean sound = run(FIRST_CELL) && run(ROUND);
        for (int i = 0; sound && i < DRAWINGS_IN_ROUND; i++) {
            sound = DRAWN.stream()
                    .allMatch(cell -> succeeds(() -> CellView.begin().json(valueOf(cell))));
        }
        return sound;
    }

    /** Whether the cell ran without an error. */
    static boolean run(String cell) {
        return succeeds(() -> {
            Object value = valueOf(cell);
            ValueWriter.write(Long.MAX_VALUE, out -> out.value(value));
        });
    }

    private static Object valueOf(String cell) {
        return new Interpreter(Library.standard()).run("warm-up", cell);
    }

    private static boolean succeeds(Runnable work) {
        try {
            return Evaluation.run(Limits.personal(), RandomState.unseeded(), () -> {
                work.run();
                return true;
            });
        } catch (DeckleException e) {
            LoggerFactory.getLogger(Rehearsal.class).warn("A warm-up cell failed: {}", e.getMessage());
            return false;
        }
    }
}
