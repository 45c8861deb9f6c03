package dev.deckle.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * An op on many rows agrees with the same op on a few at a time. The whole is large enough for threads, staged loops and
 * polynomial tables; the pieces are as small as the conformance cases, which tie them to TensorFlow.
 */
class PiecesTest {
    /** Rows with ties and every awkward value. Most are short, many empty, and one runs over several blocks. */
    private static final String PRELUDE = """
            rng = np.random.default_rng(11)
            lengths = np.maximum(rng.integers(-3, 12, 8000), 0)
            lengths[4321] = 5000
            n = int(lengths.sum())

            def rows(dtype):
                if dtype.is_floating:
                    usual = np.round(rng.normal(0, 4, n) * 256) / 256
                    awkward = np.array([np.nan, np.inf, -np.inf, -0.0, 0.0, 1e30, 1e-30, 88.5, -104.0])
                else:
                    usual = rng.integers(0 if dtype.is_unsigned else -9, 10, n)
                    awkward = np.array([dtype.min, dtype.max, dtype.max - 1])
                values = np.where(rng.random(n) < 0.02, rng.choice(awkward, n), usual)
                return RaggedTensor.from_row_lengths(tf.cast(values, dtype), lengths)

            def slope(f, x):
                with tf.GradientTape() as tape:
                    tape.watch(x)
                    y = f(x)
                return tape.gradient(y, x)

            def disagreements(op, dtype, tolerance):
                x, y = inputs[dtype]
                flat = lambda t: t.flat_values if isinstance(t, RaggedTensor) else tf.reshape(t, [-1])
                whole = flat(op(x, y))
                pieces = tf.concat([flat(op(x[i:i + 80], y[i:i + 80])) for i in range(0, len(lengths), 80)], 0)
                same = (whole == pieces) | ((whole != whole) & (pieces != pieces))
                if tolerance:
                    same |= abs(whole - pieces) < tolerance * (abs(pieces) + 1)
                return [f'{whole[i]} for {pieces[i]} at {i}' for i in tf.where(~same)[:3, 0]]

            inputs = {t: (rows(t), rows(t)) for t in (tf.float32, tf.float64, tf.int8, tf.uint8, tf.int32, tf.int64)}
            """;

    private static final List<String> OF_ANY_NUMBERS = List.of(
            "(x * y + x) * (y - 3)",
            "tf.where(x < y, x, tf.maximum(y, 2))",
            "x - tf.reduce_max(y, 1, keepdims=True)",
            "tf.cast(x, tf.float32)",
            "tf.argsort(x, direction='DESCENDING')",
            "tf.argmax(tf.concat([x, tf.ones([len(x), 1], x.dtype)], 1), 1)",
            "np.searchsorted(np.sort(inputs[x.dtype][1].values.numpy()[:999]), x.values.numpy())",
            "tf.ragged.boolean_mask(x, x > y)",
            "x[:, -3:]",
            "x[:, 1::2].to_tensor(shape=[None, 3])");

    /** Sums may be added up in another order, and a table is as exact as the accuracy page says. */
    private static final List<String> OF_FLOATS = List.of(
            "tf.exp(x) * tf.tanh(y)",
            "tf.math.log(x) / tf.sigmoid(y)",
            "tf.math.erf(x) + abs(x) ** y",
            "tf.reduce_mean(abs(x), 1)",
            "slope(lambda x: tf.nn.softmax(x) * y, x)",
            "tfd.Gamma(tf.constant(2.5, x.dtype), 0.5).log_survival_function(x)",
            "tfd.StudentT(tf.constant(4, x.dtype), 1, 2).quantile(tf.sigmoid(x))",
            "tfd.Poisson(tf.constant(3, x.dtype)).cdf(x)",
            "slope(tfd.Normal(tf.constant(1, x.dtype), 2).log_prob, x)");

    private static final Interpreter SESSION = new Interpreter(Library.standard());

    static Stream<Arguments> ops() {
        run(PRELUDE);
        return Stream.concat(
                OF_ANY_NUMBERS.stream().map(op -> Arguments.of(op, "[(dtype, 0) for dtype in inputs]")),
                OF_FLOATS.stream().map(op -> Arguments.of(op, "[(tf.float32, 1e-6), (tf.float64, 1e-12)]")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("ops")
    void theWholeAgreesWithItsPieces(String op, String dtypesAndTolerances) {
        assertThat(run("""
                        '; '.join(f'{dtype.name}: {fault}'
                                  for dtype, tolerance in %s
                                  for fault in disagreements(lambda x, y: %s, dtype, tolerance))
                        """.formatted(dtypesAndTolerances, op))).isEqualTo("");
    }

    private static Object run(String code) {
        return Evaluation.run(Limits.NONE, RandomState.seeded(0), () -> SESSION.run("cell", code));
    }
}
