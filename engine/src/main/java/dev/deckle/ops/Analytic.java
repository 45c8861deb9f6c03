package dev.deckle.ops;

import static dev.deckle.ops.Arithmetic.add;
import static dev.deckle.ops.Arithmetic.divide;
import static dev.deckle.ops.Arithmetic.multiply;
import static dev.deckle.ops.Arithmetic.negative;
import static dev.deckle.ops.Arithmetic.square;
import static dev.deckle.ops.Arithmetic.subtract;
import static dev.deckle.ops.Arithmetic.xdivy;
import static dev.deckle.ops.kernel.Elementwise.named;

import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.special.Special;
import dev.deckle.tensor.Tensor;

/** Elementwise roots, exponentials and logarithms of floats. */
public final class Analytic {
    public static final Elementwise SQRT = named("sqrt")
            .real(Math::sqrt)
            .fastFloat(a -> (float) Math.sqrt(a))
            .gradient((g, y, x) -> divide(g, add(y, y)));
    public static final Elementwise RSQRT = named("rsqrt")
            .real(a -> 1 / Math.sqrt(a))
            .fastFloat(a -> 1 / (float) Math.sqrt(a))
            .gradient((g, y, x) -> multiply(multiply(g, g.like(-0.5)), multiply(y, square(y))));
    public static final Elementwise EXP =
            named("exp").real(Math::exp).fastFloatPasses(FloatLanes::exp).gradient((g, y, x) -> multiply(g, y));
    public static final Elementwise EXPM1 = named("expm1")
            .real(Special::expm1)
            .fastFloatPasses(FloatLanes::expm1)
            .gradient((g, y, x) -> multiply(g, exp(x[0])));
    public static final Elementwise LOG =
            named("log").real(Math::log).fastFloatPasses(FloatLanes::log).gradient((g, y, x) -> divide(g, x[0]));
    public static final Elementwise LOG1P = named("log1p")
            .real(Special::log1p)
            .fastFloatPasses(FloatLanes::log1p)
            .gradient((g, y, x) -> divide(g, add(x[0], g.like(1))));
    public static final Elementwise XLOGY = named("xlogy")
            .reals((a, b) -> a == 0 ? 0 : a * Math.log(b))
            .fastFloatPasses(FloatLanes::xlogy)
            .gradient(
                    (g, y, x) -> xlogy(unlessBothVanish(g, x[0], x[1]), x[1]),
                    (g, y, x) -> multiply(g, xdivy(x[0], x[1])));
    public static final Elementwise XLOG1PY = named("xlog1py")
            .reals((a, b) -> a == 0 ? 0 : a * Special.log1p(b))
            .gradient(
                    (g, y, x) -> xlog1py(unlessBothVanish(g, x[0], add(x[1], g.like(1))), x[1]),
                    (g, y, x) -> multiply(g, xdivy(x[0], add(x[1], g.like(1)))));
    public static final Elementwise SIGMOID = named("sigmoid")
            .real(Special::sigmoid)
            .fastFloatPasses(FloatLanes::sigmoid)
            .gradient((g, y, x) -> multiply(g, multiply(y, sigmoid(negative(x[0])))));
    public static final Elementwise SOFTPLUS = named("softplus")
            .real(Special::softplus)
            .fastFloatPasses(FloatLanes::softplus)
            .gradient((g, y, x) -> multiply(g, sigmoid(x[0])));
    public static final Elementwise LOG_ADD_EXP = named("log_add_exp")
            .reals(Special::logAddExp)
            .gradient((g, y, x) -> multiply(g, share(x[0], x[1])), (g, y, x) -> multiply(g, share(x[1], x[0])));

    private Analytic() {}

    public static Tensor sqrt(Tensor x) {
        return SQRT.apply(x);
    }

    /** One over the square root. */
    public static Tensor rsqrt(Tensor x) {
        return RSQRT.apply(x);
    }

    public static Tensor exp(Tensor x) {
        return EXP.apply(x);
    }

    /** {@code exp(x) - 1}, accurate near 0. */
    public static Tensor expm1(Tensor x) {
        return EXPM1.apply(x);
    }

    public static Tensor log(Tensor x) {
        return LOG.apply(x);
    }

    /** {@code log(1 + x)}, accurate near 0. */
    public static Tensor log1p(Tensor x) {
        return LOG1P.apply(x);
    }

    /** {@code x * log(y)}, but 0 where {@code x} is 0. */
    public static Tensor xlogy(Tensor x, Tensor y) {
        return XLOGY.apply(x, y);
    }

    /** {@code x * log(1 + y)}, but 0 where {@code x} is 0. */
    public static Tensor xlog1py(Tensor x, Tensor y) {
        return XLOG1PY.apply(x, y);
    }

    public static Tensor sigmoid(Tensor x) {
        return SIGMOID.apply(x);
    }

    /** {@code log(1 + exp(x))}, with no overflow. */
    public static Tensor softplus(Tensor x) {
        return SOFTPLUS.apply(x);
    }

    /** {@code log(exp(x) + exp(y))}, with no overflow. */
    public static Tensor logAddExp(Tensor x, Tensor y) {
        return LOG_ADD_EXP.apply(x, y);
    }

    public static Tensor logSigmoid(Tensor x) {
        return negative(softplus(negative(x)));
    }

    /** {@code g}, but 0 where the weight is 0 and the logarithm is not finite: there the product is 0 by definition. */
    private static Tensor unlessBothVanish(Tensor g, Tensor weight, Tensor argument) {
        Tensor zero = g.like(0);
        return Logic.where(Logic.and(Logic.equal(weight, zero), Logic.lessEqual(argument, zero)), zero, g);
    }

    /** The part of {@code exp(a) + exp(b)} that is {@code exp(a)}; a half when both are the same infinity. */
    private static Tensor share(Tensor a, Tensor b) {
        Tensor tied = Logic.and(Logic.equal(a, b), Logic.isInf(a));
        return sigmoid(Logic.where(tied, a.like(0), subtract(a, b)));
    }
}
