package dev.deckle.ops;

import static dev.deckle.ops.Logic.equal;
import static dev.deckle.ops.Logic.greater;
import static dev.deckle.ops.Logic.greaterEqual;
import static dev.deckle.ops.Logic.lessEqual;
import static dev.deckle.ops.Logic.where;
import static dev.deckle.ops.kernel.Elementwise.named;
import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.List;

/** Elementwise arithmetic. Operands have one dtype and broadcast; integers wrap. */
public final class Arithmetic {
    public static final Elementwise ADD = named("add")
            .reals((a, b) -> a + b)
            .fastFloats((a, b) -> a + b)
            .integers((a, b) -> a + b)
            .boxed(x -> ((Bytes) x[0]).concat((Bytes) x[1]), DType.STRING)
            .gradient((g, y, x) -> g, (g, y, x) -> g);
    public static final Elementwise SUBTRACT = named("subtract")
            .reals((a, b) -> a - b)
            .fastFloats((a, b) -> a - b)
            .integers((a, b) -> a - b)
            .gradient((g, y, x) -> g, (g, y, x) -> negative(g));
    public static final Elementwise MULTIPLY = named("multiply")
            .reals((a, b) -> a * b)
            .fastFloats((a, b) -> a * b)
            .integers((a, b) -> a * b)
            .gradient((g, y, x) -> multiply(g, x[1]), (g, y, x) -> multiply(g, x[0]));
    public static final Elementwise DIVIDE = named("divide")
            .reals((a, b) -> a / b)
            .fastFloats((a, b) -> a / b)
            .gradient((g, y, x) -> divide(g, x[1]), (g, y, x) -> negative(multiply(g, divide(y, x[1]))));
    private static final Elementwise DIVIDE_NO_NAN = named("divide_no_nan")
            .reals((a, b) -> b == 0 ? 0 : a / b)
            .fastFloats((a, b) -> b == 0 ? 0 : a / b)
            .gradient((g, y, x) -> divideNoNan(g, x[1]), (g, y, x) -> negative(multiply(g, divideNoNan(y, x[1]))));
    public static final Elementwise MULTIPLY_NO_NAN = named("multiply_no_nan")
            .reals((a, b) -> b == 0 ? 0 : a * b)
            .fastFloats((a, b) -> b == 0 ? 0 : a * b)
            .gradient((g, y, x) -> multiplyNoNan(g, x[1]), (g, y, x) -> multiplyNoNan(x[0], g));
    public static final Elementwise XDIVY = named("xdivy")
            .reals((a, b) -> a == 0 ? 0 : a / b)
            .gradient((g, y, x) -> xdivy(g, x[1]), (g, y, x) -> negative(multiply(g, xdivy(y, x[1]))));
    private static final Elementwise FLOOR_DIVIDE = named("floordiv")
            .reals((a, b) -> Math.floor(a / b))
            .fastFloats((a, b) -> (float) Math.floor(a / b))
            .integers((a, b) -> Math.floorDiv(a, divisor(a, b)))
            .stepwise();
    private static final Elementwise FLOOR_MOD = named("floormod")
            .reals(Arithmetic::floorMod)
            .integers((a, b) -> Math.floorMod(a, divisor(a, b)))
            .gradient((g, y, x) -> g, (g, y, x) -> negative(multiply(g, floorDivide(x[0], x[1]))));
    private static final Elementwise TRUNCATE_DIVIDE =
            named("truncatediv").integers((a, b) -> a / divisor(a, b)).stepwise();
    public static final Elementwise POW = named("pow")
            .reals(Arithmetic::power)
            .fastFloats((a, b) -> b == 2 ? a * a : b == 1 ? a : (float) power(a, b))
            .integers(Arithmetic::power)
            .gradient(Arithmetic::powerByBase, Arithmetic::powerByExponent);
    public static final Elementwise MAXIMUM = named("maximum")
            .reals(Math::max)
            .fastFloats(Math::max)
            .integers(Math::max)
            .gradient(
                    (g, y, x) -> where(greaterEqual(x[0], x[1]), g, g.like(0)),
                    (g, y, x) -> where(greaterEqual(x[0], x[1]), g.like(0), g));
    public static final Elementwise MINIMUM = named("minimum")
            .reals(Math::min)
            .fastFloats(Math::min)
            .integers(Math::min)
            .gradient(
                    (g, y, x) -> where(lessEqual(x[0], x[1]), g, g.like(0)),
                    (g, y, x) -> where(lessEqual(x[0], x[1]), g.like(0), g));
    public static final Elementwise NEGATIVE = named("negative")
            .real(a -> -a)
            .fastFloat(a -> -a)
            .integer(a -> -a)
            .except(DType.UINT8)
            .gradient((g, y, x) -> negative(g));
    public static final Elementwise ABS = named("abs")
            .real(Math::abs)
            .fastFloat(Math::abs)
            .integer(Math::abs)
            .gradient((g, y, x) -> multiply(g, sign(x[0])));
    public static final Elementwise SIGN = named("sign")
            .real(a -> Math.abs(a) > 0 ? Math.copySign(1, a) : Math.abs(a))
            .integer(Long::signum)
            .gradient((g, y, x) -> Creation.zerosLike(g));
    public static final Elementwise SQUARE = named("square")
            .real(a -> a * a)
            .fastFloat(a -> a * a)
            .integer(a -> a * a)
            .gradient((g, y, x) -> multiply(g, add(x[0], x[0])));
    public static final Elementwise FLOOR = named("floor").real(Math::floor).stepwise();
    public static final Elementwise CEIL = named("ceil").real(Math::ceil).stepwise();
    public static final Elementwise ROUND =
            named("round").real(Math::rint).integer(a -> a).stepwise();

    private Arithmetic() {}

    /** The sum of numbers, or the concatenation of strings. */
    public static Tensor add(Tensor x, Tensor y) {
        return ADD.apply(x, y);
    }

    /** The sum of tensors of one shape. */
    public static Tensor addN(List<Tensor> terms) {
        if (terms.isEmpty()) {
            throw VALUE_ERROR.of("add_n needs at least one tensor");
        }
        Tensor sum = terms.get(0);
        for (Tensor term : terms.subList(1, terms.size())) {
            if (!sum.isRagged() && !term.isRagged() && !term.shape().equals(sum.shape())) {
                throw INVALID_ARGUMENT.of(
                        "add_n takes tensors of one shape, not %s and %s; + broadcasts", sum.shape(), term.shape());
            }
            sum = add(sum, term);
        }
        return sum;
    }

    public static Tensor subtract(Tensor x, Tensor y) {
        return SUBTRACT.apply(x, y);
    }

    public static Tensor multiply(Tensor x, Tensor y) {
        return MULTIPLY.apply(x, y);
    }

    /** True division: 8-bit integers give float32, and wider ones float64. */
    public static Tensor divide(Tensor x, Tensor y) {
        if (x.dtype().isInteger()) {
            DType dtype = DTypes.common("the operands of divide", List.of(x, y));
            return DIVIDE.applyAs(dtype.byteSize() == 1 ? DType.FLOAT32 : DType.FLOAT64, x, y);
        }
        return DIVIDE.apply(x, y);
    }

    /** {@code x / y}, but 0 where {@code y} is 0. */
    public static Tensor divideNoNan(Tensor x, Tensor y) {
        if (x.dtype().isInteger() && x.dtype() == y.dtype()) {
            return divideNoNan(Moves.cast(x, DType.FLOAT64), Moves.cast(y, DType.FLOAT64));
        }
        return DIVIDE_NO_NAN.apply(x, y);
    }

    /** {@code x * y}, but 0 where {@code y} is 0, even if {@code x} is infinite or NaN. */
    public static Tensor multiplyNoNan(Tensor x, Tensor y) {
        return MULTIPLY_NO_NAN.apply(x, y);
    }

    /** {@code x / y}, but 0 where {@code x} is 0. */
    public static Tensor xdivy(Tensor x, Tensor y) {
        return XDIVY.apply(x, y);
    }

    public static Tensor floorDivide(Tensor x, Tensor y) {
        return FLOOR_DIVIDE.apply(x, y);
    }

    /** The remainder, with the sign of {@code y}. */
    public static Tensor floorMod(Tensor x, Tensor y) {
        return FLOOR_MOD.apply(x, y);
    }

    private static double floorMod(double a, double b) {
        double remainder = a % b;
        return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
    }

    /** Integer division that rounds toward zero. */
    public static Tensor truncateDivide(Tensor x, Tensor y) {
        return TRUNCATE_DIVIDE.apply(x, y);
    }

    private static long divisor(long a, long b) {
        if (b == 0) {
            throw INVALID_ARGUMENT.of("the integer %d is divided by zero", a);
        }
        return b;
    }

    public static Tensor pow(Tensor x, Tensor y) {
        return POW.apply(x, y);
    }

    private static double power(double base, double exponent) {
        // Java has NaN for these, where C and TensorFlow have 1.
        boolean one = base == 1 || (base == -1 && Double.isInfinite(exponent));
        return exponent == 2 ? base * base : exponent == 1 ? base : one ? 1 : Math.pow(base, exponent);
    }

    private static long power(long base, long exponent) {
        if (exponent < 0) {
            throw INVALID_ARGUMENT.of(
                    "the integer %d cannot be raised to the negative power %d; cast it to a float first",
                    base, exponent);
        }
        long result = 1;
        for (long square = base, bits = exponent; bits != 0; bits >>= 1, square *= square) {
            result *= (bits & 1) == 1 ? square : 1;
        }
        return result;
    }

    private static Tensor powerByBase(Tensor g, Tensor y, Tensor[] x) {
        // x ** 0 is constant, even at 0, where x ** -1 is not finite.
        Tensor zero = g.like(0);
        Tensor base = x[1].size() == 1 && x[1].buffer().getDouble(0) != 0
                ? x[0]
                : where(Logic.and(equal(x[0], zero), equal(x[1], zero)), g.like(1), x[0]);
        return multiply(multiply(g, x[1]), pow(base, subtract(x[1], g.like(1))));
    }

    private static Tensor powerByExponent(Tensor g, Tensor y, Tensor[] x) {
        return multiply(multiply(g, y), Analytic.log(where(greater(x[0], g.like(0)), x[0], g.like(1))));
    }

    public static Tensor maximum(Tensor x, Tensor y) {
        return MAXIMUM.apply(x, y);
    }

    public static Tensor minimum(Tensor x, Tensor y) {
        return MINIMUM.apply(x, y);
    }

    public static Tensor clip(Tensor x, Tensor low, Tensor high) {
        return maximum(minimum(x, high), low);
    }

    /** The greater of {@code x} and 0, whose gradient at 0 is 0. */
    public static Tensor relu(Tensor x) {
        DTypes.requireNumeric("relu", x);
        return maximum(x.like(0), x);
    }

    public static Tensor negative(Tensor x) {
        return NEGATIVE.apply(x);
    }

    public static Tensor abs(Tensor x) {
        return ABS.apply(x);
    }

    public static Tensor sign(Tensor x) {
        return SIGN.apply(x);
    }

    public static Tensor square(Tensor x) {
        return SQUARE.apply(x);
    }

    public static Tensor squaredDifference(Tensor x, Tensor y) {
        return square(subtract(x, y));
    }

    public static Tensor reciprocal(Tensor x) {
        DTypes.requireFloating("reciprocal", x);
        return divide(x.like(1), x);
    }

    public static Tensor floor(Tensor x) {
        return FLOOR.apply(x);
    }

    public static Tensor ceil(Tensor x) {
        return CEIL.apply(x);
    }

    /** The nearest whole number; a half goes to the even one. */
    public static Tensor round(Tensor x) {
        return ROUND.apply(x);
    }
}
