package dev.deckle.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Builtin;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An expression of large tensors is computed in one pass, and nothing else about it shows that. */
class FormulasTest {
    private static final String OPERANDS = """
            lengths = tf.range(9000) % 9
            x = RaggedTensor.from_row_lengths(tf.random.normal([36000], dtype=dtype), lengths)
            y = RaggedTensor.from_row_lengths(tf.random.uniform([36000], dtype=dtype), lengths)
            column = tf.random.normal([9000, 1], dtype=dtype)
            half = tf.constant(0.5, dtype)
            step = lambda value: value
            """;
    private static final List<String> LEAVES = List.of("x", "y", "column", "half", "2", "-0.25");
    private static final List<Entry> FUNCTIONS = Library.standard().entries().stream()
            .filter(entry -> entry.value() instanceof Builtin builtin && builtin.deferral() != null)
            .filter(entry -> !entry.name().contains("polygamma"))
            .toList();

    private final Interpreter session = new Interpreter(Library.standard());

    private Object value(String code) {
        return Evaluation.run(Limits.NONE, RandomState.seeded(0), () -> session.run("cell", code));
    }

    private String run(String code) {
        return Evaluation.run(Limits.NONE, RandomState.seeded(0), () -> Py.repr(session.run("cell", code)));
    }

    /** Each op's result is in brackets after a #, which stands for nothing or for a call that finishes it. */
    private static String expression(Random random, int depth) {
        if (depth == 0) {
            return LEAVES.get(random.nextInt(3));
        }
        String inner = expression(random, depth - 1);
        String other = random.nextInt(3) == 0
                ? expression(random, random.nextInt(depth))
                : "(" + LEAVES.get(random.nextInt(LEAVES.size())) + ")";
        String left = random.nextBoolean() ? inner : other;
        String right = left.equals(inner) ? other : inner;
        Entry function = FUNCTIONS.get(random.nextInt(FUNCTIONS.size()));
        return switch (random.nextInt(8)) {
            case 0 -> "#(-" + inner + ")";
            case 1, 2, 3 ->
                "#(%s(%s))".formatted(function.name(), function.parameters().size() == 2 ? inner : left + ", " + right);
            default -> "#(" + left + List.of("+", "-", "*", "/", "**").get(random.nextInt(5)) + right + ")";
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"float32", "float64"})
    void givesTheBitsOfItsOpsOneByOne(String dtype) {
        run("dtype = tf." + dtype + "\n" + OPERANDS);
        Random random = new Random(dtype.hashCode());
        for (int i = 0; i < 120; i++) {
            String code = expression(random, 1 + i % 5);
            Tensor together = (Tensor) value(code.replace("#", ""));
            Tensor apart = (Tensor) value(code.replace("#", "step"));

            assertThat(together.shape()).as(code).isEqualTo(apart.shape());
            assertThat(together.dtype()).as(code).isEqualTo(apart.dtype());
            assertThat(together.toDoubleArray()).as(code).isEqualTo(apart.toDoubleArray());
        }
    }

    @Test
    void aChainAllocatesOneResult() {
        String chain = "1. - tf.exp(-x * 2.) / x + 3.";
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

    @Test
    void aLongSumDoesNotKeepItsTerms() {
        String sum = "float((" + "tf.ones([500_000]) + ".repeat(60) + "1)[0])";

        Object total = Evaluation.run(
                Limits.NONE.withMemoryBytes(14_000_000), RandomState.seeded(0), () -> session.run("cell", sum));

        assertThat(total).isEqualTo(61.0);
    }

    @Test
    void leavesItsOperandsAsTheyWere() {
        assertThat(run("""
                        t = tf.ones([5000]) * 2.
                        u = t
                        u += t * t
                        [float(v[-1]) for v in (t, u, (w := t * 3.) + 1., w, 1. - -t)]
                        """)).isEqualTo("[2.0, 6.0, 7.0, 6.0, 3.0]");
    }

    @Test
    void meetsAnyOtherOperandAsATensor() {
        assertThat(run("""
                        t = tf.ones([5000])
                        others = tf.Variable(2.), np.array([2.]), [2.], dk.coercible_tensor(tfd.Deterministic(2.))
                        [float((t * 3. + other)[0] + (other - tf.abs(-t, "name"))[0]) for other in others]
                        """)).isEqualTo("[6.0, 6.0, 6.0, 6.0]");
    }

    @Test
    void aTapeSeesEveryStep() {
        assertThat(run("""
                        x = tf.zeros([5000])
                        with tf.GradientTape() as tape:
                            tape.watch(x)
                            y = tf.exp(x) * 3. + 1.
                        float(y[0]), float(tape.gradient(y, x)[0])
                        """)).isEqualTo("(4.0, 3.0)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tf.ones([3])", "tf.ones([5000], tf.float64) * 2.", "None", "'text'"})
    void aBadOperandGetsTheUsualErrorAtItsOperator(String bad) {
        run("t = tf.ones([5000]); doubled = t * 2.");
        DeckleException usual = failure("(doubled + " + bad + ") * 3.");

        assertThatThrownBy(() -> run("(t * 2.0 + " + bad + ") * 3."))
                .hasMessage(usual.getMessage())
                .extracting("position")
                .isEqualTo(usual.position());
    }

    private DeckleException failure(String code) {
        return catchThrowableOfType(DeckleException.class, () -> run(code));
    }

    @Test
    void aResultWithAsManyValuesInOtherRowsIsStillBroadcast() {
        assertThat(run("""
                        rows = RaggedTensor.from_row_lengths(tf.zeros([5000]), [0, 2] * 2500)
                        (tf.reshape(tf.range(5000.), [5000, 1]) * 10. + rows)[:4].to_list()
                        """)).isEqualTo("[[], [10.0, 10.0], [], [30.0, 30.0]]");
    }
}
