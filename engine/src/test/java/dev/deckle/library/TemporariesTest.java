package dev.deckle.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Builtin;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An operator may write over a value that was made only for it, and over no other. */
class TemporariesTest {
    private final Interpreter session = new Interpreter(Library.standard());

    private String run(String code) {
        return Evaluation.run(Limits.NONE, RandomState.seeded(0), () -> Py.repr(session.run("cell", code)));
    }

    @Test
    void aChainOfOperatorsAllocatesOneResult() {
        String chain = "1. - tf.exp(x) * 2. / x + 3.";
        // The first run also pays for loading and copying its loops.
        bytesCharged(chain);

        assertThat(bytesCharged(chain) - bytesCharged("x")).isBetween(400_000L, 500_000L);
    }

    private long bytesCharged(String code) {
        return Evaluation.run(Limits.NONE, RandomState.seeded(0), () -> {
            new Interpreter(Library.standard()).run("cell", "x = tf.ones([100_000])\n" + code);
            return Budget.current().bytesCharged();
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t = x * 2.; t + 1.",
                "t = x * 2.; 1. + t",
                "(t := x * 2.) + 1.",
                "t = x * 2.; [t].pop() + 1.",
                "t = x * 2.; (lambda: t)() + 1.",
                "t = x * 2.; (t if True else x) + 1.",
                "t = x * 2.; tf.identity(t) + 1.",
                "t = x * 2.; tf.reshape(t, [2]) + 1.",
                "t = x * 2.; tf.cast(t, tf.float32) + 1.",
                "t = x * 2.; u = t; u += 1.",
                "t = x * 2.; v = tf.Variable(t); v + 1.",
                "next((t := tf.abs(x * 2.)) for _ in [0]) + 1.",
                "def twice():\n global t\n t = tf.multiply(x, 2.)\n return t\ntwice() + 1.",
                "t = x * 2.\ndef pick(f, n): return f(pick(tf.abs, 0)[0] if n else x) + 1., 0\npick(lambda _: t, 1)"
            })
    void aValueThatIsHeldStaysAsItWas(String code) {
        run("x = tf.constant([1., 2.])\n" + code);
        assertThat(run("x.numpy().tolist(), t.numpy().tolist()")).isEqualTo("([1.0, 2.0], [2.0, 4.0])");
    }

    @Test
    void aTapeKeepsTheValuesThatItRecorded() {
        assertThat(run("""
                        x = tf.constant(0.)
                        with tf.GradientTape() as tape:
                            tape.watch(x)
                            y = tf.exp(x) * 3. + 1.
                        float(y), float(tape.gradient(y, x))
                        """)).isEqualTo("(4.0, 3.0)");
    }

    @Test
    void aTemporaryWithAsManyValuesInOtherRowsIsStillBroadcast() {
        assertThat(run("(tf.constant([[1], [2]]) * 10 + tf.ragged.constant([[], [3, 4]])).to_list()"))
                .isEqualTo("[[], [23, 24]]");
    }

    @Test
    void noFunctionThatPromisesANewValueHandsBackItsArgument() {
        List<Entry> promising = Library.standard().entries().stream()
                .filter(entry -> entry.value() instanceof Builtin builtin && builtin.makesNew())
                .toList();
        assertThat(promising).hasSizeGreaterThan(50);
        for (Entry entry : promising) {
            String call = entry.name() + (entry.parameters().size() == 2 ? "(t)" : "(t, t)");
            assertThat(run("""
                            kept = []
                            for dtype in tf.float32, tf.float64, tf.int32, tf.uint8:
                                t = tf.constant([1, 2], dtype) * 2
                                try:
                                    %s + 1
                                except Exception:
                                    pass
                                kept.append(t.numpy().tolist() == [2, 4])
                            all(kept)
                            """.formatted(call))).as(call).isEqualTo("True");
        }
    }
}
