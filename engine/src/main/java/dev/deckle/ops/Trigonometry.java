package dev.deckle.ops;

import static dev.deckle.ops.Analytic.rsqrt;
import static dev.deckle.ops.Analytic.sigmoid;
import static dev.deckle.ops.Arithmetic.add;
import static dev.deckle.ops.Arithmetic.divide;
import static dev.deckle.ops.Arithmetic.multiply;
import static dev.deckle.ops.Arithmetic.negative;
import static dev.deckle.ops.Arithmetic.square;
import static dev.deckle.ops.Arithmetic.subtract;
import static dev.deckle.ops.kernel.Elementwise.named;

import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.special.Special;
import dev.deckle.tensor.Tensor;

/** Elementwise circular and hyperbolic functions of floats. */
public final class Trigonometry {
    public static final Elementwise SIN = named("sin")
            .real(Math::sin)
            .fastFloatPasses(FloatAngles::sin)
            .gradient((g, y, x) -> multiply(g, cos(x[0])));
    public static final Elementwise COS = named("cos")
            .real(Math::cos)
            .fastFloatPasses(FloatAngles::cos)
            .gradient((g, y, x) -> negative(multiply(g, sin(x[0]))));
    public static final Elementwise TAN =
            named("tan").real(Math::tan).gradient((g, y, x) -> multiply(g, add(square(y), g.like(1))));
    // The JDK's own arcsine and arccosine take ten times as long as its arctangent.
    public static final Elementwise ASIN = named("asin")
            .real(a -> Math.atan(a / Math.sqrt((1 - a) * (1 + a))))
            .fastFloatPasses(FloatAngles::asin)
            .gradient((g, y, x) -> multiply(g, rsqrt(oneLessSquare(x[0]))));
    public static final Elementwise ACOS = named("acos")
            .real(a -> 2 * Math.atan(Math.sqrt((1 - a) / (1 + a))))
            .fastFloatPasses(FloatAngles::acos)
            .gradient((g, y, x) -> negative(multiply(g, rsqrt(oneLessSquare(x[0])))));
    public static final Elementwise ATAN = named("atan")
            .real(Math::atan)
            .fastFloatPasses(FloatAngles::atan)
            .gradient((g, y, x) -> divide(g, add(square(x[0]), g.like(1))));
    public static final Elementwise ATAN2 = named("atan2")
            .reals(Math::atan2)
            .fastFloatPasses(FloatAngles::atan2)
            .gradient(
                    (g, y, x) -> multiply(g, overSquare(x[1], hypot(x[0], x[1]))),
                    (g, y, x) -> multiply(g, overSquare(negative(x[0]), hypot(x[0], x[1]))));
    public static final Elementwise HYPOT = named("hypot")
            .reals(Math::hypot)
            .fastFloats(Trigonometry::floatHypot)
            .gradient((g, y, x) -> multiply(g, divide(x[0], y)), (g, y, x) -> multiply(g, divide(x[1], y)));
    public static final Elementwise SINH =
            named("sinh").real(Math::sinh).costly().gradient((g, y, x) -> multiply(g, cosh(x[0])));
    public static final Elementwise COSH =
            named("cosh").real(Math::cosh).costly().gradient((g, y, x) -> multiply(g, sinh(x[0])));
    public static final Elementwise TANH = named("tanh")
            .real(Trigonometry::scalarTanh)
            .fastFloatPasses(FloatLanes::tanh)
            .gradient((g, y, x) -> multiply(g, squaredSech(x[0])));
    public static final Elementwise ASINH =
            named("asinh").real(Special::asinh).gradient((g, y, x) -> divide(g, hypot(x[0], g.like(1))));
    public static final Elementwise ACOSH = named("acosh")
            .real(Special::acosh)
            .gradient((g, y, x) ->
                    multiply(g, multiply(rsqrt(subtract(x[0], g.like(1))), rsqrt(add(x[0], g.like(1))))));
    public static final Elementwise ATANH = named("atanh")
            .real(a -> (Special.log1p(a) - Special.log1p(-a)) / 2)
            .fastFloatPasses(FloatLanes::atanh)
            .gradient((g, y, x) -> divide(g, oneLessSquare(x[0])));

    private Trigonometry() {}

    public static Tensor sin(Tensor x) {
        return SIN.apply(x);
    }

    public static Tensor cos(Tensor x) {
        return COS.apply(x);
    }

    public static Tensor tan(Tensor x) {
        return TAN.apply(x);
    }

    public static Tensor asin(Tensor x) {
        return ASIN.apply(x);
    }

    public static Tensor acos(Tensor x) {
        return ACOS.apply(x);
    }

    public static Tensor atan(Tensor x) {
        return ATAN.apply(x);
    }

    /** The angle of the point (x, y). */
    public static Tensor atan2(Tensor y, Tensor x) {
        return ATAN2.apply(y, x);
    }

    /** The distance of the point (x, y) from the origin, also where their squares overflow or vanish. */
    public static Tensor hypot(Tensor x, Tensor y) {
        return HYPOT.apply(x, y);
    }

    public static Tensor sinh(Tensor x) {
        return SINH.apply(x);
    }

    public static Tensor cosh(Tensor x) {
        return COSH.apply(x);
    }

    public static Tensor tanh(Tensor x) {
        return TANH.apply(x);
    }

    public static Tensor asinh(Tensor x) {
        return ASINH.apply(x);
    }

    public static Tensor acosh(Tensor x) {
        return ACOSH.apply(x);
    }

    public static Tensor atanh(Tensor x) {
        return ATANH.apply(x);
    }

    /** The JDK's own is a slow call into C on Java 17. */
    private static double scalarTanh(double a) {
        double grown = Special.expm1(2 * Math.min(Math.abs(a), 20));
        return Math.copySign(grown / (grown + 2), a);
    }

    /** The squares of floats fit a double. Only a NaN needs more care, since an infinity outweighs it. */
    private static float floatHypot(float a, float b) {
        double squares = (double) a * a + (double) b * b;
        return (float) (Double.isNaN(squares) ? Math.hypot(a, b) : Math.sqrt(squares));
    }

    private static Tensor overSquare(Tensor x, Tensor length) {
        return divide(divide(x, length), length);
    }

    private static Tensor oneLessSquare(Tensor x) {
        return multiply(subtract(x.like(1), x), add(x.like(1), x));
    }

    /** As a product of sigmoids, it keeps its digits where tanh has rounded to 1. */
    private static Tensor squaredSech(Tensor x) {
        Tensor twice = add(x, x);
        return multiply(x.like(4), multiply(sigmoid(twice), sigmoid(negative(twice))));
    }
}
