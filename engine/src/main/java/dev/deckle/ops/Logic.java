package dev.deckle.ops;

import static dev.deckle.ops.kernel.Elementwise.named;
import static dev.deckle.tensor.DType.BOOL;
import static dev.deckle.tensor.DType.STRING;
import static dev.deckle.tensor.DType.VARIANT;

import com.google.common.primitives.Bytes;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.ops.kernel.Elementwise.Derivative;
import dev.deckle.tensor.Tensor;

/** Elementwise comparisons, logic and choice. */
public final class Logic {
    private static final Elementwise EQUAL = named("equal")
            .realTest((a, b) -> a == b)
            .integers((a, b) -> a == b ? 1 : 0)
            .booleans((a, b) -> a ^ b ^ 1)
            .boxed(x -> x[0].equals(x[1]), STRING)
            .stepwise();
    private static final Elementwise NOT_EQUAL = named("not_equal")
            .realTest((a, b) -> a != b)
            .integers((a, b) -> a != b ? 1 : 0)
            .booleans((a, b) -> a ^ b)
            .boxed(x -> !x[0].equals(x[1]), STRING)
            .stepwise();
    private static final Elementwise LESS = named("less")
            .realTest((a, b) -> a < b)
            .integers((a, b) -> a < b ? 1 : 0)
            .stepwise();
    private static final Elementwise LESS_EQUAL = named("less_equal")
            .realTest((a, b) -> a <= b)
            .integers((a, b) -> a <= b ? 1 : 0)
            .stepwise();
    private static final Elementwise GREATER = named("greater")
            .realTest((a, b) -> a > b)
            .integers((a, b) -> a > b ? 1 : 0)
            .stepwise();
    private static final Elementwise GREATER_EQUAL = named("greater_equal")
            .realTest((a, b) -> a >= b)
            .integers((a, b) -> a >= b ? 1 : 0)
            .stepwise();
    private static final Elementwise LOGICAL_AND =
            named("logical_and").booleans((a, b) -> a & b).stepwise();
    private static final Elementwise LOGICAL_OR =
            named("logical_or").booleans((a, b) -> a | b).stepwise();
    private static final Elementwise LOGICAL_XOR =
            named("logical_xor").booleans((a, b) -> a ^ b).stepwise();
    private static final Elementwise BITWISE_AND =
            named("bitwise_and").integers((a, b) -> a & b).stepwise();
    private static final Elementwise BITWISE_OR =
            named("bitwise_or").integers((a, b) -> a | b).stepwise();
    private static final Elementwise BITWISE_XOR =
            named("bitwise_xor").integers((a, b) -> a ^ b).stepwise();
    private static final Elementwise INVERT = named("invert").integer(a -> ~a).stepwise();
    private static final Elementwise IS_NAN =
            named("is_nan").real(a -> Double.isNaN(a) ? 1 : 0).yields(BOOL).stepwise();
    private static final Elementwise IS_INF =
            named("is_inf").real(a -> Double.isInfinite(a) ? 1 : 0).yields(BOOL).stepwise();
    private static final Elementwise IS_FINITE = named("is_finite")
            .real(a -> Double.isFinite(a) ? 1 : 0)
            .yields(BOOL)
            .stepwise();
    private static final Elementwise WHERE = named("where")
            .conditional()
            .bits3(Logic::pick)
            .boxed(x -> (Boolean) x[0] ? x[1] : x[2], STRING, VARIANT)
            .gradient(Derivative.NONE, (g, y, x) -> where(x[0], g, g.like(0)), (g, y, x) -> where(x[0], g.like(0), g));

    private Logic() {}

    /** With no branch, which an irregular condition would make costly. */
    private static long pick(long condition, long ifOne, long ifZero) {
        return ifZero ^ ((ifOne ^ ifZero) & -condition);
    }

    public static Tensor equal(Tensor x, Tensor y) {
        return EQUAL.apply(x, y);
    }

    public static Tensor notEqual(Tensor x, Tensor y) {
        return NOT_EQUAL.apply(x, y);
    }

    public static Tensor less(Tensor x, Tensor y) {
        return LESS.apply(x, y);
    }

    public static Tensor lessEqual(Tensor x, Tensor y) {
        return LESS_EQUAL.apply(x, y);
    }

    public static Tensor greater(Tensor x, Tensor y) {
        return GREATER.apply(x, y);
    }

    public static Tensor greaterEqual(Tensor x, Tensor y) {
        return GREATER_EQUAL.apply(x, y);
    }

    public static Tensor and(Tensor x, Tensor y) {
        return LOGICAL_AND.apply(x, y);
    }

    public static Tensor or(Tensor x, Tensor y) {
        return LOGICAL_OR.apply(x, y);
    }

    public static Tensor xor(Tensor x, Tensor y) {
        return LOGICAL_XOR.apply(x, y);
    }

    public static Tensor bitwiseAnd(Tensor x, Tensor y) {
        return BITWISE_AND.apply(x, y);
    }

    public static Tensor bitwiseOr(Tensor x, Tensor y) {
        return BITWISE_OR.apply(x, y);
    }

    public static Tensor bitwiseXor(Tensor x, Tensor y) {
        return BITWISE_XOR.apply(x, y);
    }

    /** Flips every bit of an integer. */
    public static Tensor invert(Tensor x) {
        return INVERT.apply(x);
    }

    public static Tensor isNan(Tensor x) {
        return IS_NAN.apply(x);
    }

    public static Tensor isInf(Tensor x) {
        return IS_INF.apply(x);
    }

    public static Tensor isFinite(Tensor x) {
        return IS_FINITE.apply(x);
    }

    /** {@code x} where the condition holds, and {@code y} elsewhere. All three broadcast. */
    public static Tensor where(Tensor condition, Tensor x, Tensor y) {
        return WHERE.apply(condition, x, y);
    }

    /** Whether every element of a bool tensor is true, as with none. */
    public static boolean allTrue(Tensor flags) {
        return !has(flags, 0);
    }

    public static boolean anyTrue(Tensor flags) {
        return has(flags, 1);
    }

    private static boolean has(Tensor flags, int flag) {
        DTypes.requireBool("a test of all elements", flags);
        return Bytes.contains(flags.buffer().bytes(), (byte) flag);
    }

    public static Tensor not(Tensor x) {
        DTypes.requireBool("logical_not", x);
        return xor(x, Tensor.scalar(true));
    }
}
