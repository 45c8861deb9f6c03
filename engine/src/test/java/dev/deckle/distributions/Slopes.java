package dev.deckle.distributions;

import static dev.deckle.tensor.DType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.deckle.autodiff.GradientTape;
import dev.deckle.tensor.Tensor;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;

/** Compares the tape's gradients with finite differences. */
public final class Slopes {
    private Slopes() {}

    /** The derivative of a scalar function, which can itself be differentiated. */
    public static UnaryOperator<Tensor> derivative(UnaryOperator<Tensor> function) {
        return x -> {
            GradientTape tape = new GradientTape();
            tape.watch(x);
            Tensor y = tape.recording(() -> function.apply(x));
            Tensor slope = tape.gradient(y, x);
            return slope == null ? x.like(0) : slope;
        };
    }

    /** {@code step} must be well within the distance over which the function is smooth. */
    public static void assertMatch(String what, UnaryOperator<Tensor> function, double at, double step) {
        assertMatch(what, function, at, step, 1e-12);
    }

    /** For a function that is itself right only to a share of {@code precision}. */
    public static void assertMatch(
            String what, UnaryOperator<Tensor> function, double at, double reach, double precision) {
        // A power of two, so that the points are spaced exactly.
        double step = Math.scalb(1.0, Math.getExponent(reach));
        DoubleUnaryOperator f = x -> number(function.apply(scalar(x)));
        double near = f.applyAsDouble(at + step) - f.applyAsDouble(at - step);
        double far = f.applyAsDouble(at + 2 * step) - f.applyAsDouble(at - 2 * step);
        double expected = (8 * near - far) / (12 * step);
        double noise =
                (Math.abs(f.applyAsDouble(at)) + 0.1) * precision / step + Math.abs(far - 2 * near) / step * 1e-3;
        assertThat(number(derivative(function).apply(scalar(at))))
                .as(what)
                .isCloseTo(expected, within(1e-6 * Math.abs(expected) + noise));
    }

    public static Tensor scalar(double x) {
        return Tensor.scalar(FLOAT64, x);
    }

    public static double number(Tensor scalar) {
        return scalar.buffer().getDouble(0);
    }
}
