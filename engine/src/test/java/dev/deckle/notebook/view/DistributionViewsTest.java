package dev.deckle.notebook.view;

import static dev.deckle.notebook.view.Drawn.numbers;
import static dev.deckle.notebook.view.Drawn.view;
import static dev.deckle.notebook.view.Drawn.window;
import static dev.deckle.notebook.view.Drawn.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class DistributionViewsTest {
    private static JsonNode curve(String code) {
        return view(code).at("/curves/0");
    }

    static Stream<String> examples() {
        return JsonMapper.shared()
                .readTree(Explorer.families())
                .valueStream()
                .map(family -> family.get("parameters")
                        .valueStream()
                        .map(parameter -> parameter.get("name").asString() + "="
                                + parameter.at("/example/code").asString())
                        .collect(Collectors.joining(
                                ", ", "tfd." + family.get("name").asString() + "(", ")")));
    }

    @ParameterizedTest
    @MethodSource("examples")
    void everyFamilyIsDrawnWithMostOfItsDrawsInSight(String code) {
        JsonNode view =
                with(code, value -> Explorer.compare(value, Window.FIRST)).get("view");
        assertThat(view.get("kind").asString()).isEqualTo("distribution");
        assertThat(view.get("curves").size() + view.get("planes").size()).isPositive();
        for (JsonNode curve : view.get("curves")) {
            double inSight = Arrays.stream(numbers(curve.at("/bars/heights"))).sum()
                    * curve.at("/bars/step").asDouble();
            assertThat(inSight).isBetween(0.8, 1.001);
            assertThat(curve.get("peak").asDouble()).isPositive().isFinite();
            assertThat(numbers(curve.get("x"))).isSorted();
        }
    }

    @Test
    void aHeavyTailIsCutAndABoundedSupportIsWhole() {
        assertThat(numbers(curve("tfd.Cauchy(0., 1.)").get("range")))
                .containsExactly(new double[] {-10.5, 10.5}, within(0.1));
        assertThat(numbers(curve("tfd.Beta(2., 3.)").get("range"))).containsExactly(new double[] {0, 1}, within(0.03));
        assertThat(numbers(curve("tfd.Normal(1e6, 1e3)").get("range")))
                .containsExactly(new double[] {996_500, 1_003_500}, within(200.0));
    }

    @Test
    void aPoleIsMarkedAndDoesNotSetTheHeight() {
        JsonNode curve = curve("tfd.Beta(0.5, 0.5)");
        assertThat(numbers(curve.get("poles"))).containsExactly(0, 1);
        assertThat(curve.get("peak").asDouble()).isBetween(2.0, 8.0);
    }

    @Test
    void aWindowTabulatesThePointsThatItAsksFor() {
        JsonNode curve = window("tfd.Normal(0., 1.)", new Window(List.of(), List.of(), List.of(1.959964)))
                .at("/curves/0");
        int at = Arrays.binarySearch(numbers(curve.get("x")), 1.959964);
        assertThat(curve.get("survival").get(at).asDouble()).isCloseTo(0.025, within(1e-6));
    }

    @Test
    void eachElementOfARaggedEventIsDrawnFromItsOwnDraws() {
        JsonNode view = view(
                "tfd.Independent(tfd.Normal(tf.ragged.constant([[0., 100., 200.], [300.], [400., 500.]]), 1.), 1)");
        assertThat(view.get("total").asInt()).isEqualTo(6);
        assertThat(view.get("curves")).hasSize(6);
        for (int i = 0; i < 6; i++) {
            JsonNode bars = view.at("/curves/" + i + "/bars");
            assertThat(bars.get("start").asDouble()).isCloseTo(100.0 * i, within(5.0));
            assertThat(Arrays.stream(numbers(bars.get("heights"))).sum()
                            * bars.get("step").asDouble())
                    .isGreaterThan(0.99);
        }
    }

    @Test
    void eachMemberOfABatchGetsItsOwnData() {
        JsonNode curves = view("tfd.Normal([0., 10.], 1.), tf.ragged.constant([[0., 1., 2.], [9.]])")
                .get("curves");
        assertThat(curves.findValuesAsString("label")).containsExactly("[0] loc=0", "[1] loc=10");
        assertThat(curves.findValuesAsString("count")).containsExactly("3", "1");
        assertThat(view("tfd.Normal([0., 10.], 1.), tf.zeros([5, 2])").findValuesAsString("count"))
                .containsExactly("5", "5");
    }

    @Test
    void aDivergenceWithNoClosedFormIsEstimatedOrBounded() {
        JsonNode table = with(
                        "[tfd.Normal(0., 1.), tfd.Logistic(0., 1.), tfd.Cauchy(0., 1.), tfd.Normal(1., 1.), tfd.Poisson(1.)]",
                        value -> Explorer.compare(value, Window.FIRST))
                .get("divergences");
        assertThat(table.at("/0/3").toString()).isEqualTo("{\"value\":0.5,\"kind\":\"exact\"}");
        assertThat(table.at("/0/1/value").asDouble()).isCloseTo(0.1932, within(1e-3));
        assertThat(table.at("/2/0/kind").asString()).isEqualTo("bound");
        assertThat(table.at("/0/4").isNull()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "Normal, loc, scale, -3e6, 5e6",
        "LogNormal, loc, scale, 0.001, 1e6",
        "Gamma, concentration, rate, 100, 101",
        "Gamma, concentration, rate, 0.0001, 50",
        "Beta, concentration1, concentration0, 0.01, 0.02",
        "Pareto, concentration, scale, 500, 9000",
        "Weibull, concentration, scale, 2, 3",
        "InverseGamma, concentration, scale, 0.1, 10"
    })
    void parametersAreFoundFromTwoQuantiles(String family, String first, String second, double low, double high) {
        Map<String, Double> found = QuantileFit.solve(
                family,
                Map.of(first, 2.0, second, 1.0),
                List.of(first, second),
                List.of(new QuantileFit.Quantile(0.1, low), new QuantileFit.Quantile(0.9, high)));
        assertThat(Probe.family(family)
                        .createNamed(found)
                        .cdf(Tensor.vector(low, high))
                        .toDoubleArray())
                .containsExactly(new double[] {0.1, 0.9}, within(1e-4));
    }

    @Test
    void quantilesThatNoMemberHasAreRefused() {
        assertThat(QuantileFit.solve(
                                "Poisson",
                                Map.of("rate", 4.0),
                                List.of("rate"),
                                List.of(new QuantileFit.Quantile(0.5, 0)))
                        .get("rate"))
                .isCloseTo(Math.log(2), within(1e-6));
        assertThatThrownBy(() -> QuantileFit.solve(
                        "Exponential",
                        Map.of("rate", 1.0),
                        List.of("rate"),
                        List.of(new QuantileFit.Quantile(0.5, -1))))
                .hasMessageContaining("no Exponential was found");
    }
}
