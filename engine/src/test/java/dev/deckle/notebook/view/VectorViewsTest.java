package dev.deckle.notebook.view;

import static dev.deckle.notebook.view.Drawn.numbers;
import static dev.deckle.notebook.view.Drawn.view;
import static dev.deckle.notebook.view.Drawn.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class VectorViewsTest {
    @Test
    void threeClassesMakeATriangleAndMoreMakeMarginals() {
        JsonNode lattice = view("tfd.Multinomial(4., probs=[0.2, 0.3, 0.5])").at("/planes/0/lattice");
        assertThat(lattice).hasSize(15);
        assertThat(lattice.valueStream()
                        .mapToDouble(outcome -> outcome.get("probability").asDouble())
                        .sum())
                .isCloseTo(1, within(1e-4));
        assertThat(view("tfd.Dirichlet([2., 3., 4.])").at("/planes/0/total").asDouble())
                .isEqualTo(1);
        assertThat(view("tfd.MultivariateNormalDiag([0., 0.], [1., 2.])")
                        .at("/planes/0/total")
                        .isNull())
                .isTrue();

        JsonNode marginal = window("tfd.Dirichlet([1., 1., 1., 1.])", new Window(List.of(), List.of(), List.of(0.5)))
                .at("/curves/3");
        int half = Arrays.binarySearch(numbers(marginal.get("x")), 0.5);
        assertThat(marginal.get("cdf").get(half).asDouble()).isCloseTo(0.875, within(1e-6));
    }

    @Test
    void aJointShowsEachElementOfEachPart() {
        JsonNode view = view(
                "tfd.JointDistributionNamed(dict(p=tfd.Dirichlet([1., 3.]), k=lambda p: tfd.Categorical(probs=p)))");
        assertThat(view.get("curves").findValuesAsString("label")).containsExactly("x['p'][0]", "x['p'][1]", "x['k']");
        assertThat(numbers(view.at("/curves/2/bars/heights"))).containsExactly(new double[] {0.25, 0.75}, within(0.04));
    }

    @Test
    void aMixturesComponentsAddUpToItAndAllAreInSight() {
        JsonNode curve = view("tfd.MixtureSameFamily(tfd.Categorical(probs=[0.97, 0.03]), tfd.Normal([0., 40.], 1.))")
                .at("/curves/0");
        assertThat(curve.at("/range/1").asDouble()).isGreaterThan(42);
        double[] first = numbers(curve.at("/components/0/density"));
        double[] second = numbers(curve.at("/components/1/density"));
        assertThat(IntStream.range(0, first.length)
                        .mapToDouble(i -> first[i] + second[i])
                        .toArray())
                .containsExactly(numbers(curve.get("density")), within(1e-3));
    }

    @Test
    void theDotsComeFromAllOfTheData() {
        JsonNode view =
                Drawn.view("tfd.MultivariateNormalDiag([0., 0.], [1., 1.]), tf.reshape(tf.range(8000.), [4000, 2])");

        assertThat(Drawn.numbers(view.at("/planes/0/dots")))
                .hasSize(800)
                .startsWith(0, 1, 20, 21)
                .endsWith(7980, 7981);
    }
}
