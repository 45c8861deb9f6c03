package dev.deckle.ops;

import static dev.deckle.ops.Analytic.exp;
import static dev.deckle.ops.Arithmetic.add;
import static dev.deckle.ops.Arithmetic.divide;
import static dev.deckle.ops.Arithmetic.multiply;
import static dev.deckle.ops.Arithmetic.negative;
import static dev.deckle.ops.Arithmetic.square;
import static dev.deckle.ops.kernel.Elementwise.named;

import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.ops.kernel.Elementwise.Derivative;
import dev.deckle.special.Special;
import dev.deckle.tensor.Tensor;

/** Elementwise gamma and error functions of floats. */
public final class SpecialFunctions {
    public static final Elementwise LGAMMA =
            named("lgamma").real(Special::lgamma).costly().gradient((g, y, x) -> multiply(g, digamma(x[0])));
    public static final Elementwise DIGAMMA = named("digamma")
            .real(Special::digamma)
            .costly()
            .gradient((g, y, x) -> multiply(g, polygamma(g.like(1), x[0])));
    public static final Elementwise POLYGAMMA = named("polygamma")
            .reals((n, a) -> n >= 0 && n == (int) n ? Special.polygamma((int) n, a) : Double.NaN)
            .costly()
            .gradient(Derivative.NONE, (g, y, x) -> multiply(g, polygamma(add(x[0], g.like(1)), x[1])));
    public static final Elementwise ERF = named("erf")
            .real(Special::erf)
            .fastFloatPasses(FloatLanes::erf)
            .gradient((g, y, x) -> multiply(g, erfSlope(x[0])));
    public static final Elementwise ERFC =
            named("erfc").real(Special::erfc).costly().gradient((g, y, x) -> negative(multiply(g, erfSlope(x[0]))));
    public static final Elementwise ERFINV =
            named("erfinv").real(Special::erfinv).costly().gradient((g, y, x) -> divide(g, erfSlope(y)));

    private SpecialFunctions() {}

    /** The log of the absolute value of the gamma function. */
    public static Tensor lgamma(Tensor x) {
        return LGAMMA.apply(x);
    }

    public static Tensor digamma(Tensor x) {
        return DIGAMMA.apply(x);
    }

    /** The {@code n}th derivative of digamma. */
    public static Tensor polygamma(Tensor n, Tensor x) {
        return POLYGAMMA.apply(n, x);
    }

    public static Tensor erf(Tensor x) {
        return ERF.apply(x);
    }

    /** {@code 1 - erf(x)}, accurate in the tail. */
    public static Tensor erfc(Tensor x) {
        return ERFC.apply(x);
    }

    public static Tensor erfinv(Tensor x) {
        return ERFINV.apply(x);
    }

    private static Tensor erfSlope(Tensor x) {
        return multiply(x.like(2 / Math.sqrt(Math.PI)), exp(negative(square(x))));
    }
}
