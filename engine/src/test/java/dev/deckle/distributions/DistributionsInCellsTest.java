package dev.deckle.distributions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.distributions.continuous.Gamma;
import dev.deckle.interpreter.Interpreter;
import dev.deckle.library.Library;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.Shape;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a cell sees of the scalar families, beyond the conformance cases. */
class DistributionsInCellsTest {
    private static final String PRELUDE = """
def slope(f, at):
    v = tf.Variable(np.array(at))
    with tf.GradientTape() as tape:
        y = f(v)
    return tape.gradient(y, v)
def close(x, expected):
    return bool(tf.reduce_all(tf.abs(x - expected) <= 1e-9 * (1 + tf.abs(x))))
one = np.float64(1)
""";

    private static Object run(String code) {
        return new Interpreter(Library.standard()).run("cell", PRELUDE + code);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
tfd.Normal(0., tf.ragged.constant([[1.], [2., -3.]])) | scale[1, 1] is -3.0
tfd.Uniform([[0.], [3.]], [4., 2.]) | low[1, 0] is 3.0 and high[1] is 2.0
tfd.Categorical(probs=[[.5, .5], [.5, .4]]) | the sum of probs[1] is 0.9
tfd.Categorical(logits=[-np.inf]) | none above -inf
tfd.Categorical(tf.zeros(200), dtype=tf.int8) | cannot hold the value 199
tfd.Binomial(16777217, probs=.5) | which float32 would round to 16777216
tfd.Laplace([0., 1, 2], 1).cdf(tf.zeros([5, 2])) | sample shape [5], batch shape [2] and event shape []
tfd.Normal(0, 1).cdf(tf.constant([.5, .1], tf.float64)) | value[1] is 0.1, which float32 would round
tfd.StudentT([3, 1], 0, 1, allow_nan_stats=False).mean() | mean[1] is not defined
tfd.Bernoulli(probs=.2).quantile(2) | from 0 to 1, but value is 2.0
tfd.kl_divergence(tfd.Normal(0, 1), tfd.Uniform()) | has no closed form
slope(lambda r: tfd.Poisson(r).entropy(), 2.) | entropy has no gradient
slope(lambda n: tfd.Binomial(n, probs=.5).cdf(1), 2.) | total_count has no gradient
""")
    void errorsNameTheCause(String code, String part) {
        assertThatThrownBy(() -> run(code)).isInstanceOf(DeckleException.class).hasMessageContaining(part);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
lambda p: tfd.Bernoulli(probs=p).prob([1, 1, 0]), [0., 1., 1.] | [1, 1, -1]
lambda p: tfd.Binomial(3, probs=p).cdf([0, 2]), [0., 1.] | [-3, -3]
lambda p: tfd.Binomial(3, probs=p).log_prob([0, 3]), [0., 1.] | [-3, 3]
lambda r: tfd.Poisson(r).log_prob([0, .5]), [0., 0.] | [-1, 0]
lambda x: tfd.Normal(0, one).log_cdf(x), [-1e6, -1e12, 40.] | [1e6, 1e12, 0]
lambda x: tfd.Gamma(one, 2).log_prob(x), [0., -1., np.inf] | [-2, 0, 0]
lambda a: tfd.Beta(a, 2).cdf([0, 1, 2]), .5 | 0
lambda z: tfd.Bernoulli(logits=z).entropy(), [np.inf, 800.] | [0, 0]
lambda z: tfd.Categorical(z).log_cdf([0, 1]), [-900., -np.inf, 0.] | [2, 0, -2]
lambda p: tfd.Categorical(probs=p).log_prob(0), [.5, 0., .5] | [1, -1, -1]
lambda s: tfd.TruncatedNormal(0, s, 0, np.inf).log_prob(1), 2. | -0.375
lambda s: tfd.TruncatedNormal(0, s, 0, np.inf).variance(), 2. | 4 - 8 / np.pi
lambda n: tfd.Binomial(n, probs=.5).log_prob(1), 2. | 0.5 - math.log(2)
lambda k: tfd.Poisson(one).log_prob(k), 0. | 0.5772156649015329
lambda m: tfd.Deterministic(m).sample(3), 1. | 3
""")
    void gradientsAtTheEdgesAreTheLimits(String functionAndPoint, String expected) {
        assertThat(run("close(slope(" + functionAndPoint + "), " + expected + ")"))
                .isEqualTo(true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tfd.Normal(16777216., 1.).cdf(16777217) > 0.84",
                "tfd.Normal([np.float64(.1)], 1).dtype == tf.float64",
                "tfd.Normal(np.zeros(2), tf.constant(1.)).dtype == tf.float32",
                "tfd.Deterministic(tf.constant(2**60, tf.int64)).prob([2**60, 2**60 + 1]).numpy().tolist() == [1, 0]",
                "tfd.Binomial(5, probs=one / 2).quantile(.5) == 2",
                "close(tfd.StudentT(np.inf, 0, one).cdf(-3), tfd.Normal(0, one).cdf(-3))",
                "close(tfd.Poisson(one * 1e12).entropy(), tfd.Normal(0, one * 1e6).entropy())",
                "close(tfd.NegativeBinomial(one, probs=1 - 2**-30).entropy(), tfd.Geometric(probs=one / 2**30).entropy())",
                "close(tfd.BetaBinomial(one * 10**9, 1, 1).entropy(), math.log(10**9 + 1))",
                "close(tfd.Weibull(one * 1e12, 1e12).stddev(), np.pi / math.sqrt(6))",
                "abs(tf.reduce_mean(tfd.Binomial(one * 1e9, probs=.3).sample(1000, seed=1)) - 3e8) < 2000",
                "close(tfd.Categorical(tf.ragged.constant([[0, 0], [0, 0, 0, 0], [5]], tf.float64)).prob(1), [.5, .25, 0])",
                "tfd.Exponential(tf.ragged.constant([[1., 2.], []])).sample(3).shape.as_list() == [3, 2, None]",
                "tfd.Normal([0, 1], 1).copy(scale=3)[::-1].mean().numpy().tolist() == [1, 0]",
                "close(tfd.Bernoulli(probs=one / 5).logits_parameter(), -math.log(4))",
                "repr(tfd.Chi2([1], name='a b')) == \"<tfp.distributions.Chi2 'a_b' batch_shape=[1] event_shape=[] dtype=float32>\""
            })
    void holds(String claim) {
        assertThat(run("bool(" + claim + ")")).isEqualTo(true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Normal(.5, 2)", "Beta(1, 4)", "Beta(5.5, 6.5)", "Beta(.1, .5)"})
    void largeFloat32TensorsAgreeWithFloat64(String call) {
        String code = """
x = tf.concat([tf.linspace(-.5, 1.5, 4001), [0., 1., 1e-40, np.inf, -np.inf]], 0)
narrow = tfd.%s
wide = narrow.copy(**{k: tf.cast(v, tf.float64) for k, v in narrow.parameters.items() if tf.is_tensor(v)})
got, want = tf.cast(narrow.log_prob(x), tf.float64), wide.log_prob(x)
bool(tf.reduce_all((got == want) | (tf.abs(got - want) < 2e-6 + 3e-7 * tf.abs(want))))
""".formatted(call);
        assertThat(run(code)).isEqualTo(true);
    }

    /** Chunks have their own streams, so a long run of draws starts with the short one whichever thread fills what. */
    @Test
    void aSeedFixesEachDraw() {
        Gamma gamma = Gamma.of(0.7, 2);
        double[] many = gamma.sample(Shape.of(100_000), 5).toDoubleArray();
        assertThat(gamma.sample(Shape.of(100_000), 5).toDoubleArray()).isEqualTo(many);
        assertThat(gamma.sample(Shape.of(20_000), 5).toDoubleArray()).isEqualTo(Arrays.copyOf(many, 20_000));
        assertThat(Arrays.stream(many).distinct().count()).isEqualTo(many.length);
    }
}
