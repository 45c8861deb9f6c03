package dev.deckle.autodiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;

/** Checks the first and second derivatives of a function of float64 tensors against central differences. */
final class FiniteDifferences {
    private static final double STEP = 1e-6;

    private FiniteDifferences() {}

    static void check(String what, Function<List<Tensor>, List<Tensor>> function, List<Tensor> inputs) {
        Function<List<Tensor>, Tensor> loss = at -> weightedSum(function.apply(at));
        compare(what + ", first order", loss, inputs);
        compare(what + ", second order", at -> weightedSum(gradients(loss, at)), inputs);
    }

    /** Unequal weights, so that a gradient sent to the wrong element shows. What is not finite has no slope. */
    private static Tensor weightedSum(List<Tensor> outputs) {
        Random random = new Random(1);
        Tensor sum = Tensor.scalar(DType.FLOAT64, 0.0);
        for (Tensor output : outputs) {
            Tensor wide = Reshaping.cast(output, DType.FLOAT64);
            Tensor weights = Tensor.of(
                    wide.shape(),
                    Buffer.wrap(random.doubles(wide.size(), 0.5, 2).toArray()));
            Tensor finite = Logic.where(Logic.isFinite(wide), wide, wide.like(0));
            sum = Arithmetic.add(sum, Reductions.sum(Arithmetic.multiply(finite, weights), Axes.ALL));
        }
        return sum;
    }

    private static List<Tensor> gradients(Function<List<Tensor>, Tensor> loss, List<Tensor> inputs) {
        GradientTape tape = new GradientTape(true, true);
        inputs.forEach(tape::watch);
        Tensor value = tape.recording(() -> loss.apply(inputs));
        return inputs.stream()
                .map(input -> Objects.requireNonNullElse(tape.gradient(value, input), Creation.zerosLike(input)))
                .toList();
    }

    private static void compare(String what, Function<List<Tensor>, Tensor> loss, List<Tensor> inputs) {
        List<Tensor> gradients = gradients(loss, inputs);
        for (int k = 0; k < inputs.size(); k++) {
            assertThat(gradients.get(k).shape())
                    .as(what)
                    .isEqualTo(inputs.get(k).shape());
            for (int i = 0; i < inputs.get(k).size(); i++) {
                double slope = (valueAt(loss, inputs, k, i, STEP) - valueAt(loss, inputs, k, i, -STEP)) / (2 * STEP);
                assertThat(gradients.get(k).buffer().getDouble(i))
                        .as("%s, element %d of input %d, %s", what, i, k, inputs.get(k))
                        .isCloseTo(slope, within(1e-5 * (1 + Math.abs(slope))));
            }
        }
    }

    private static double valueAt(Function<List<Tensor>, Tensor> loss, List<Tensor> inputs, int k, int i, double step) {
        double[] values = inputs.get(k).toDoubleArray();
        values[i] += step;
        List<Tensor> moved = new ArrayList<>(inputs);
        moved.set(k, Tensor.of(inputs.get(k).shape(), Buffer.wrap(values)));
        return loss.apply(moved).buffer().getDouble(0);
    }
}
