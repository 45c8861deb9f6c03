package dev.deckle.distributions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.distributions.continuous.Gamma;
import dev.deckle.interpreter.Interpreter;
import dev.deckle.library.Library;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.Shape;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a cell sees of the scalar families, beyond the conformance cases. */
class DistributionsInCellsTest {
    private static final String PRELUDE = """
def slope(f, at):
    v = at if tf.is_tensor(at) else tf.constant(np.array(at))
    with tf.GradientTape() as tape:
        tape.watch(v)
        y = f(v)
    return tape.gradient(y, v)
def close(x, expected):
    return bool(tf.reduce_all((x == expected) | (tf.abs(x - expected) < 1e-9 * (1 + tf.abs(x)))))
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
slope(lambda n: tfd.Binomial(n, probs=.5).entropy(), 2.) | entropy on total_count has no gradient
tfd.Normal.experimental_fit(tf.ragged.constant([[1., 2.], []]), axis=1) | the batch[1, 0] has no values to fit
tfd.Normal.experimental_fit([3., 3.]) | scale is 0.0
tfd.Normal.experimental_fit([1., np.nan]) | value[1] is nan
tfd.Normal.experimental_fit([1., 2.], 2) | sample_ndims is 2
tfd.Gamma.experimental_fit([1., -2.]) | value[1] is -2.0
tfd.MultivariateNormalDiag.experimental_fit([1., 2.]) | its last axis must hold one draw
slope(lambda n: tfd.Binomial(n, probs=.5).cdf(1), 2.) | total_count has no gradient
""")
    void errorsNameTheCause(String code, String part) {
        assertThatThrownBy(() -> run(code)).isInstanceOf(DeckleException.class).hasMessageContaining(part);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
lambda p: tfd.Bernoulli(probs=p).prob([1, 1, 0]), [0., 1., 1.] | [1, 1, -1]
lambda l: tfd.Categorical(l).log_prob([0, 5]), [0., 0., -np.inf] | [.5, -.5, 0]
lambda l: tfd.Categorical(l).prob(2), [0., 0., -np.inf] | 0
lambda l: slope(lambda m: tfd.Categorical(m).log_prob(0), l)[0], [0., 0.] | [-.25, .25]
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
lambda a: tf.random.gamma([], a, dtype=tf.float64, seed=1), 2. | slope(lambda a: tfd.Gamma(a, 1).sample(seed=1), 2.)
lambda r: tfd.Poisson(r).entropy(), 2. | 0.28485096042173581
lambda r: slope(lambda q: tfd.Poisson(q).entropy(), r), 2. | -0.15417579756168296
lambda p: tfd.Binomial(3, probs=p).entropy(), [0., .5, 1.] | [np.inf, 0, -np.inf]
lambda a: slope(lambda b: tfd.Gamma(b, 1).cdf(2), a), 2.5 | 0.06707717180911078
lambda y: tfb.Invert(tfb.Sigmoid())(tfd.Beta(2 * one, 3)).log_prob(y), [-800., 0., 40., 800.] | [2, -.5, -3, -3]
lambda a: tfb.Log()(tfd.Gamma(a, 1)).log_prob(-800), 2. | -800.4227843350984
""")
    void gradientsAtTheEdgesAreTheLimits(String functionAndPoint, String expected) {
        assertThat(run("close(slope(" + functionAndPoint + "), " + expected + ")"))
                .isEqualTo(true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tfd.Normal(16777216., 1.).cdf(16777217) > 0.84",
                "tf.reduce_all(tf.math.is_nan([tfd.Exponential(2).mode(), tfd.Beta(1, 2).mode(), tfd.Kumaraswamy(2, 1).mode()]))",
                "tfd.Uniform.experimental_fit([[1., 9.], [3., 5.]]).range().numpy().tolist() == [2, 4]",
                "tfd.Normal.experimental_fit([[1., 2.], [3., 5.]], sample_ndims=2, name='a').loc == 2.75",
                "tfd.Bernoulli.experimental_fit([True, False, True, True]).probs == .75",
                "tfd.Categorical.experimental_fit([0, 2, 2, 1]).probs.numpy().tolist() == [.25, .25, .5]",
                "close(tfd.MultivariateNormalTriL.experimental_fit(np.array([[1., 2], [3, 5], [2, 9], [1, .5]])).covariance(), [[.6875, 1.65625], [1.65625, 10.546875]])",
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

    /** The expected slopes, in loc, scale, low and high, are mpmath's. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
mean() | [7.5791225146859e-14, 2.4253192769796e-12, 0.50000254313155, 0.49999745686838]
variance() | [1.1029075162528e-25, 3.5338996050377e-24, -1.5894571939733e-7, 1.5894571939733e-7]
entropy() | [1.2126596384898e-12, 3.8805109588154e-11, -1048575.9999797, 1048575.9999797]
log_prob(16 + 2**-22) | [-2.3841736644192e-7, -7.6293559724619e-6, 1048584.0000205, -1048568.00002]
cdf(16 + 2**-22) | [-8.9407194535789e-8, -2.8610302961997e-6, -786436.50000199, -262143.49999551]
""")
    void aNarrowTruncatedNormalKeepsTheDigitsOfItsGradients(String call, String expected) {
        String slopes = "slope(lambda p: tfd.TruncatedNormal(*p).%s, [0., 1, 16, 16 + 2**-20])".formatted(call);
        assertThat(run("close(" + slopes + " / " + expected + ", 1)")).isEqualTo(true);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
tfb.Log()(tfd.Gamma(2 * one, 1)).log_prob([-800, -720, 720, np.inf]) | [-1600, -1440, -np.inf, -np.inf]
tfb.Log()(tfd.Pareto(2 * one, 1)).log_prob([-800, 800]) | [-np.inf, math.log(2) - 1600]
tfb.Log()(tfd.LogNormal(0, 100 * one)).log_prob([-800, 800]) | tfd.Normal(0, 100 * one).log_prob(800)
tfb.Log()(tfd.Kumaraswamy(one / 1000, 3)).log_prob(-800) | math.log(.003) - .8 + 2 * math.log(1 - math.exp(-.8))
tfb.Chain([tfb.Scale(-one), tfb.Log()])(tfd.Weibull(one / 1000, 1)).log_prob(900) | tfd.Gumbel(0, 1000 * one).log_prob(900)
tfb.Invert(tfb.Sigmoid())(tfd.Beta(2 * one, 3)).log_prob([-800, 30, 40]) - math.log(12) | [-1600, -90, -120]
tfb.Invert(tfb.Softplus())(tfd.Gamma(2 * one, 1)).log_prob(-800) | -1600
""")
    void aDensityIsRightWhereTheInverseSaturates(String call, String expected) {
        assertThat(run("close(" + call + ", " + expected + ")")).isEqualTo(true);
    }

    /** At the best fit, the slope of the log likelihood is 0 in every parameter. */
    @ParameterizedTest
    @ValueSource(
            strings = {"Normal", "LogNormal", "HalfNormal", "Laplace", "Exponential", "Gamma", "Geometric", "Poisson"})
    void eachRowGetsItsBestFit(String family) {
        String code = """
rows = tf.ragged.constant([[1., 2, 6], [3, 5], [900, 1, 40, 7]], tf.float64)
fit = tfd.%s.experimental_fit(rows, axis=1)
[close(slope(lambda p: fit.copy(**{k: p}).log_prob(rows), v), 0) for k, v in fit.parameters.items() if tf.is_tensor(v)]
""".formatted(family);
        assertThat((List<?>) run(code)).isNotEmpty().allMatch(Boolean.TRUE::equals);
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
