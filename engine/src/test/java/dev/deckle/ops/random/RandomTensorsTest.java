package dev.deckle.ops.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.deckle.ops.Analytic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RandomTensorsTest {
    private static final Shape MANY = Shape.of(3 * Parallel.GRAIN + 5);

    private static double mean(Tensor x) {
        return Arrays.stream(x.toDoubleArray()).average().orElseThrow();
    }

    private static double variance(Tensor x) {
        return Reductions.variance(Reshaping.cast(x, DType.FLOAT64), Axes.ALL)
                .buffer()
                .getDouble(0);
    }

    @Test
    void drawsHaveTheirLawsMoments() {
        Tensor three = Tensor.scalar(DType.FLOAT64, 3.0);
        record Law(Tensor draws, double mean, double variance) {}
        List<Law> laws = List.of(
                new Law(RandomTensors.uniform(MANY, DType.FLOAT32, 1), 0.5, 1.0 / 12),
                new Law(RandomTensors.integers(MANY, 1, 7, DType.INT32, 2), 3.5, 35.0 / 12),
                new Law(RandomTensors.normal(MANY, DType.FLOAT64, 3), 0, 1),
                new Law(RandomTensors.truncatedNormal(MANY, DType.FLOAT32, 4), 0, 0.7737),
                new Law(RandomTensors.gamma(MANY, three, 5), 3, 3),
                new Law(RandomTensors.poisson(MANY, three, DType.INT64, 6), 3, 3),
                new Law(RandomTensors.binomial(MANY, three, three.like(0.25), 7), 0.75, 0.5625));
        for (Law law : laws) {
            assertThat(mean(law.draws)).isCloseTo(law.mean, within(0.015 * Math.sqrt(law.variance)));
            assertThat(variance(law.draws)).isCloseTo(law.variance, within(0.03 * law.variance));
        }
    }

    @Test
    void aDrawDependsOnItsSeedAndPlaceAlone() {
        double[] many = RandomTensors.normal(MANY, DType.FLOAT64, 9).toDoubleArray();
        double[] oneChunk =
                RandomTensors.normal(Shape.of(Parallel.GRAIN), DType.FLOAT64, 9).toDoubleArray();

        assertThat(Arrays.mismatch(many, oneChunk)).isEqualTo(Parallel.GRAIN);
        assertThat(Arrays.mismatch(
                        many, RandomTensors.normal(MANY, DType.FLOAT64, 9).toDoubleArray()))
                .isEqualTo(-1);
        assertThat(Arrays.stream(many).distinct().count()).isEqualTo(many.length);
        assertThat(RandomTensors.normal(Shape.of(1), DType.FLOAT64, 10).item()).isNotEqualTo(many[0]);
    }

    @Test
    void categoriesComeAsOftenAsTheirWeights() {
        double[] weights = {0, 0.1, 0, 0.6, 0.05, 0.25, 0};
        Tensor logits = Reshaping.expandDims(Analytic.log(Tensor.vector(weights)), 0);
        long[] draws = RandomTensors.categorical(logits, 50_000, DType.INT64, 1).toLongArray();
        double[] shares = new double[weights.length];
        Arrays.stream(draws).forEach(draw -> shares[(int) draw] += 1.0 / draws.length);
        for (int i = 0; i < weights.length; i++) {
            assertThat(shares[i]).isCloseTo(weights[i], within(0.1 * weights[i]));
        }
    }

    @Test
    void everyOrderIsEquallyLikely() {
        Map<Object, Long> counts = LongStream.range(0, 6000)
                .mapToObj(seed -> RandomTensors.permutation(3, seed).toList())
                .collect(Collectors.groupingBy(order -> order, Collectors.counting()));
        assertThat(counts.values()).hasSize(6).allMatch(count -> Math.abs(count - 1000) < 120);
    }
}
