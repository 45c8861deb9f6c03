package dev.deckle.distributions;

import static dev.deckle.distributions.Slopes.number;
import static dev.deckle.distributions.Slopes.scalar;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.random.RandomTensors;
import dev.deckle.special.Special;
import dev.deckle.special.Tail;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** What every scalar family must satisfy. A family's test says how to draw its parameters, and inherits the rest. */
public abstract class ScalarFamilySuite {
    private static final int MEMBERS = Integer.getInteger("members", 8);
    private static final double[] PROBABILITIES = {1e-12, 1e-4, 0.03, 0.3, 0.55, 0.9, 0.9999};
    private static final double LEFT_OUT = 1e-13;

    private SplittableRandom random;

    /** A float64 member with parameters drawn over a wide range. */
    protected abstract Distribution member();

    /** Whether its probabilities can be differentiated in this parameter. */
    protected boolean isSmoothIn(Parameter parameter) {
        return !parameter.range().whole();
    }

    /** Whether it has a closed form for the KL divergence between two of its members. */
    protected boolean hasKl() {
        return false;
    }

    /** Log-uniform. */
    protected final double between(double low, double high) {
        return low * Math.pow(high / low, random.nextDouble());
    }

    protected final double around(double centre, double reach) {
        return centre + random.nextDouble(-reach, reach);
    }

    protected final boolean sometimes() {
        return random.nextBoolean();
    }

    private Stream<DynamicTest> forEachMember(Consumer<Distribution> check) {
        return IntStream.range(0, MEMBERS).mapToObj(seed -> {
            random = new SplittableRandom(seed);
            Distribution member = member();
            return DynamicTest.dynamicTest(describe(member), () -> check.accept(member));
        });
    }

    private static String describe(Distribution d) {
        return d.family()
                + tensorParameters(d).stream()
                        .map(parameter -> parameter + "="
                                + d.parameters().tensor(parameter).toList())
                        .collect(Collectors.joining(", ", "(", ")"));
    }

    private static List<Parameter> tensorParameters(Distribution d) {
        return d.family().parameters().stream()
                .filter(parameter -> parameter.isTensor() && d.parameters().has(parameter))
                .toList();
    }

    @TestFactory
    Stream<DynamicTest> densityIntegratesToOne() {
        return forEachMember(d -> {
            Expectations expected = new Expectations(d, 1e-6);
            double outside = tail(d, d.isDiscrete() ? expected.from - 1 : expected.from, Tail.LOWER)
                    + tail(d, expected.to, Tail.UPPER);
            assertThat(outside).isLessThan(1e-5);
            assertThat(expected.of(x -> 1) + outside).isCloseTo(1, within(1e-8));
        });
    }

    @TestFactory
    Stream<DynamicTest> quantileInvertsCdf() {
        return forEachMember(d -> {
            for (double p : PROBABILITIES) {
                double x = quantile(d, p);
                double gap = d.isDiscrete() ? 1 : 8 * Math.ulp(x);
                double slack = 1e-11 * Math.min(p, 1 - p) + Math.ulp(p);
                assertThat(tail(d, x - gap, Tail.LOWER))
                        .as("below quantile %s", p)
                        .isLessThan(p + slack);
                assertThat(tail(d, d.isDiscrete() ? x : x + gap, Tail.LOWER))
                        .as("at quantile %s", p)
                        .isGreaterThan(p - slack);
                if (d.isDiscrete() && tail(d, x, Tail.LOWER) < 1 && number(d.prob(scalar(x))) > 1e-12 * p) {
                    assertThat(quantile(d, tail(d, x, Tail.LOWER))).isEqualTo(x);
                }
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> tailsAgree() {
        return forEachMember(d -> {
            for (double p : PROBABILITIES) {
                double x = quantile(d, p);
                double lower = tail(d, x, Tail.LOWER);
                double upper = tail(d, x, Tail.UPPER);
                assertThat(lower + upper).isCloseTo(1, within(1e-14));
                assertThat(Math.exp(tail(d, x, Tail.LOG_LOWER))).isCloseTo(lower, within(1e-13 * lower + 1e-300));
                assertThat(Math.exp(tail(d, x, Tail.LOG_UPPER))).isCloseTo(upper, within(1e-13 * upper + 1e-300));
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> infinitiesHaveTheirLimits() {
        return forEachMember(d -> {
            Tensor x = Tensor.vector(NEGATIVE_INFINITY, POSITIVE_INFINITY, NaN);
            assertThat(d.prob(x).toDoubleArray()).containsExactly(0, 0, NaN);
            assertThat(d.cdf(x).toDoubleArray()).containsExactly(0, 1, NaN);
            assertThat(d.logSurvivalFunction(x).toDoubleArray()).containsExactly(0, NEGATIVE_INFINITY, NaN);
            Tensor extremes = Tensor.vector(
                    -Double.MAX_VALUE, -1e200, -0.0, 0, Double.MIN_VALUE, 1e-200, 1, 1e200, Double.MAX_VALUE);
            assertThat(d.logProb(extremes).toDoubleArray()).doesNotContain(NaN);
            for (Tail tail : Tail.values()) {
                double[] signed = (tail.isLower()
                                ? d.tail(extremes, tail)
                                : Arithmetic.negative(d.tail(extremes, tail)))
                        .toDoubleArray();
                for (int i = 1; i < signed.length; i++) {
                    assertThat(signed[i] >= signed[i - 1])
                            .as("%s rises: %s", tail, Arrays.toString(signed))
                            .isTrue();
                }
            }
        });
    }

    /** Kolmogorov and Smirnov's statistic, which is above 2.4 / √n for about one seed in 50,000. */
    @TestFactory
    Stream<DynamicTest> samplesFit() {
        return forEachMember(d -> {
            int n = 4000;
            double[] draws = d.sample(Shape.of(n), 7).toDoubleArray();
            Arrays.sort(draws);
            double worst = 0;
            for (int i = 19; i < n; i += 20) {
                double before = d.isDiscrete() ? draws[i] - 1 : Math.nextDown(draws[i]);
                worst = Math.max(
                        worst, (i + 1.0) / n - tail(d, d.isDiscrete() ? draws[i] : Math.nextUp(draws[i]), Tail.LOWER));
                worst = Math.max(worst, tail(d, before, Tail.LOWER) - (double) i / n);
            }
            assertThat(worst).isLessThan(2.4 / Math.sqrt(n));
            assertThat(d.logProb(Tensor.vector(draws)).toDoubleArray())
                    .doesNotContain(NaN, NEGATIVE_INFINITY, POSITIVE_INFINITY);
        });
    }

    @TestFactory
    Stream<DynamicTest> momentsMatch() {
        return forEachMember(d -> {
            Expectations expected = new Expectations(d, LEFT_OUT);
            double entropy = expected.of(x -> -number(d.logProb(scalar(x))));
            assertThat(number(d.entropy())).as("entropy").isCloseTo(entropy, within(1e-6));
            double mode = number(d.mode());
            if (!Double.isNaN(mode)) {
                assertThat(number(d.prob(scalar(mode))))
                        .as("density at the mode")
                        .isGreaterThan(expected.highestDensity() * (1 - 1e-9));
            }
            double mean = expected.of(x -> x);
            double variance = expected.of(x -> (x - mean) * (x - mean));
            // Where the tails that were left out weigh in, the integral says only how large the variance is at least.
            double reach = Math.max(expected.to - mean, mean - expected.from);
            if (reach * reach * LEFT_OUT > 1e-8 * variance) {
                assertThat(number(d.variance()) < variance * (1 - 1e-6)).isFalse();
                return;
            }
            assertThat(number(d.mean()))
                    .as("mean")
                    .isCloseTo(mean, within(1e-6 * (Math.sqrt(variance) + Math.abs(mean)) + 1e-11));
            assertThat(number(d.variance())).as("variance").isCloseTo(variance, within(1e-5 * variance + 1e-11));
            assertThat(Math.pow(number(d.stddev()), 2)).isCloseTo(number(d.variance()), withinPercentage(1e-10));
        });
    }

    @TestFactory
    Stream<DynamicTest> klMatchesItsIntegral() {
        return !hasKl()
                ? Stream.empty()
                : forEachMember(d -> {
                    assertThat(number(d.klDivergence(d))).isCloseTo(0, within(1e-13));
                    Distribution other = member();
                    double[] corners = IntStream.rangeClosed(-25, 25)
                            .mapToDouble(logit -> quantile(other, Special.sigmoid(logit)))
                            .toArray();
                    Expectations expected = new Expectations(d, LEFT_OUT, corners);
                    DoubleUnaryOperator logRatio = x -> number(d.logProb(scalar(x))) - number(other.logProb(scalar(x)));
                    double integral = expected.of(logRatio);
                    double atEnds = Math.abs(logRatio.applyAsDouble(expected.from))
                            + Math.abs(logRatio.applyAsDouble(expected.to));
                    double divergence = number(d.klDivergence(other));
                    // Where the other density dies away faster still, most of the divergence can lie out of reach.
                    boolean soars = logRatio.applyAsDouble(2 * expected.from - expected.to) == POSITIVE_INFINITY;
                    if (atEnds * LEFT_OUT < 1e-8 * integral && !soars) {
                        assertThat(divergence)
                                .as("to %s", describe(other))
                                .isCloseTo(integral, within(1e-6 * (1 + integral)));
                    } else {
                        assertThat(divergence)
                                .as("to %s", describe(other))
                                .isGreaterThanOrEqualTo(Math.min(integral, 1e20) * 0.999);
                    }
                });
    }

    @TestFactory
    Stream<DynamicTest> gradientsMatchFiniteDifferences() {
        return forEachMember(d -> {
            for (double p : new double[] {0.07, 0.81}) {
                double x = quantile(d, p);
                if (!d.isDiscrete()) {
                    checkValueGradients(d, x, p);
                }
                for (Parameter parameter : tensorParameters(d)) {
                    if (isSmoothIn(parameter) && parameter.eventRank() == 0) {
                        checkParameterGradients(d, parameter, x, p);
                    }
                }
            }
        });
    }

    private void checkValueGradients(Distribution d, double x, double p) {
        double step = Math.min(
                quantile(d, p + 1e-5) - x,
                1e-5 / Math.abs(number(Slopes.derivative(d::logProb).apply(scalar(x)))));
        Slopes.assertMatch("log_prob in x", d::logProb, x, step);
        Slopes.assertMatch("log_prob twice in x", Slopes.derivative(d::logProb), x, step);
        Slopes.assertMatch("log_cdf in x", d::logCdf, x, step);
        Slopes.assertMatch("quantile in p", d::quantile, p, 1e-5);
    }

    private void checkParameterGradients(Distribution d, Parameter parameter, double x, double p) {
        Function<Tensor, Distribution> with = value -> replaced(d, parameter, value);
        double at = number(d.parameters().tensor(parameter));
        double step = stepFor(d, parameter, with, x);
        UnaryOperator<Tensor> logProb = value -> with.apply(value).logProb(scalar(x));
        Slopes.assertMatch("log_prob in " + parameter, logProb, at, step);
        Slopes.assertMatch("log_prob twice in " + parameter, Slopes.derivative(logProb), at, step);
        Slopes.assertMatch("prob in " + parameter, value -> with.apply(value).prob(scalar(x)), at, step);
        for (Tail tail : Tail.values()) {
            if (Double.isFinite(tail(d, x, tail))) {
                Slopes.assertMatch(
                        tail + " in " + parameter, value -> with.apply(value).tail(scalar(x), tail), at, step);
            }
        }
        Slopes.assertMatch("entropy in " + parameter, value -> with.apply(value).entropy(), at, step);
        for (Parameter first : tensorParameters(d)) {
            if (isSmoothIn(first) && first.eventRank() == 0 && p < 0.5) {
                UnaryOperator<Tensor> slope = value -> {
                    Distribution moved = with.apply(value);
                    return Slopes.derivative(
                                    inner -> replaced(moved, first, inner).cdf(scalar(x)))
                            .apply(moved.parameters().tensor(first));
                };
                Slopes.assertMatch("cdf in " + first + " and " + parameter, slope, at, step, 1e-10);
            }
        }
        if (Double.isFinite(number(d.variance()))) {
            Slopes.assertMatch(
                    "mean in " + parameter, value -> with.apply(value).mean(), at, step);
            Slopes.assertMatch(
                    "stddev in " + parameter, value -> with.apply(value).stddev(), at, step);
        }
        if (!d.isDiscrete()) {
            Slopes.assertMatch(
                    "quantile in " + parameter, value -> with.apply(value).quantile(scalar(p)), at, step);

            double drawn = tail(d, number(d.sample(Shape.SCALAR, 3)), Tail.LOWER);
            double pathwise =
                    number(Slopes.derivative(value -> with.apply(value).sample(Shape.SCALAR, 3))
                            .apply(scalar(at)));
            double alongQuantile =
                    number(Slopes.derivative(value -> with.apply(value).quantile(scalar(drawn)))
                            .apply(scalar(at)));
            assertThat(pathwise)
                    .as("sample in %s", parameter)
                    .isCloseTo(alongQuantile, within(1e-6 * Math.abs(alongQuantile) + 1e-12));
        }
    }

    private static Distribution replaced(Distribution d, Parameter parameter, Tensor value) {
        return (Distribution) d.parameters().rebuild((which, old) -> which.equals(parameter) ? value : old);
    }

    /** A step that stays inside the parameter's range and hardly changes the density. */
    private static double stepFor(Distribution d, Parameter parameter, Function<Tensor, Distribution> with, double x) {
        double at = number(d.parameters().tensor(parameter));
        double room = Math.min(at - parameter.range().low(), parameter.range().high() - at);
        double spread = d.isDiscrete() ? 1 : quantile(d, 0.6) - quantile(d, 0.4);
        double step = 1e-4 * (Double.isFinite(room) ? room : Math.min(1, spread));
        double before = number(d.logProb(scalar(x)));
        while (Math.abs(number(with.apply(scalar(at + step)).logProb(scalar(x))) - before) > 1e-3) {
            step /= 2;
        }
        return step;
    }

    /** A batch, whole blocks of points and ragged rows all go their own ways, and must come to the same numbers. */
    @TestFactory
    Stream<DynamicTest> batchesAndRaggedRowsEqualSingleCalls() {
        return forEachMember(d -> {
            double[] points = d.sample(Shape.of(40), 11).toDoubleArray();
            Tensor rows = Tensor.vector(points).partitionedBy(RowPartition.fromRowSplits(new long[] {0, 25, 25, 40}));

            for (Distribution whole : List.of(d, repeated(d, Shape.of(3, 1)))) {
                Tensor logs = whole.logProb(rows);
                Tensor tails = whole.cdf(rows);
                Tensor back = whole.quantile(tails);
                assertThat(logs.shape()).isEqualTo(rows.shape());
                for (int i = 0; i < points.length; i++) {
                    double single = number(d.logProb(scalar(points[i])));
                    assertThat(logs.buffer().getDouble(i)).isCloseTo(single, within(1e-13 * (1 + Math.abs(single))));
                    assertThat(tails.buffer().getDouble(i))
                            .isCloseTo(tail(d, points[i], Tail.LOWER), withinPercentage(1e-11));
                    assertThat(back.buffer().getDouble(i))
                            .isEqualTo(quantile(d, tails.buffer().getDouble(i)));
                }
            }
        });
    }

    /** A batch this large has a new law for each point, or a kernel of its own. */
    @TestFactory
    Stream<DynamicTest> aLargeBatchGivesWhatOneMemberDoes() {
        return forEachMember(d -> {
                    Distribution batch = repeated(d, Shape.of(1100));
                    double[] points = batch.sample(Shape.SCALAR, 5).toDoubleArray();
                    assertThat(points).isEqualTo(d.sample(Shape.of(1100), 5).toDoubleArray());
                    System.arraycopy(new double[] {NaN, NEGATIVE_INFINITY, POSITIVE_INFINITY, -0.5}, 0, points, 0, 4);
                    assertThat(batch.logProb(Tensor.vector(points)).toDoubleArray())
                            .containsExactly(d.logProb(Tensor.vector(points)).toDoubleArray(), within(1e-13));
                })
                .limit(MEMBERS / 2);
    }

    private static Distribution repeated(Distribution d, Shape batch) {
        return (Distribution) d.parameters()
                .rebuild((parameter, value) -> value instanceof Tensor tensor
                        ? Reshaping.broadcastTo(
                                tensor, batch.append(tensor.shape().dims()))
                        : value);
    }

    /** So many points are answered from a table; a few hundred are not. */
    @TestFactory
    Stream<DynamicTest> manyPointsGiveWhatFewDo() {
        return forEachMember(d -> {
                    Tensor points = d.sample(Shape.of(20_000), 13);
                    Tensor probabilities = RandomTensors.uniform(points.shape(), DType.FLOAT64, 17);
                    assertSameOnFew("log_prob", d::logProb, points, 1e-14);
                    assertSameOnFew("cdf", d::cdf, points, 0);
                    assertSameOnFew("log_survival_function", d::logSurvivalFunction, points, 0);
                    assertSameOnFew("quantile", d::quantile, probabilities, 0);
                })
                .limit(MEMBERS / 4);
    }

    private static void assertSameOnFew(String what, UnaryOperator<Tensor> method, Tensor points, double slack) {
        double[] many = method.apply(points).toDoubleArray();
        double[] few = method.apply(Tensor.vector(Arrays.copyOf(points.toDoubleArray(), 300)))
                .toDoubleArray();
        for (int i = 0; i < few.length; i++) {
            if (many[i] != few[i]) {
                assertThat(many[i]).as(what).isCloseTo(few[i], within(5e-13 * Math.abs(few[i]) + slack));
            }
        }
    }

    @Test
    void declarationIsComplete() {
        random = new SplittableRandom(0);
        Family<?> family = member().family();
        assertThat(family.purpose()).endsWith(".");
        assertThat(family.shownParameters()).isNotEmpty().allSatisfy(parameter -> {
            assertThat(parameter.meaning()).isNotEmpty();
            assertThat(family.formula() + family.support().tex()).contains(parameter.symbol());
        });
    }

    private static double quantile(Distribution d, double p) {
        return number(d.quantile(scalar(p)));
    }

    private static double tail(Distribution d, double x, Tail tail) {
        return number(d.tail(scalar(x), tail));
    }
}
