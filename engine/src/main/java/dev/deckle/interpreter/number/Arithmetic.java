package dev.deckle.interpreter.number;

import static java.util.Objects.requireNonNull;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.protocol.Conversions;
import dev.deckle.runtime.Budget;
import dev.deckle.syntax.Operator;
import dev.deckle.syntax.Prefix;
import org.jspecify.annotations.Nullable;

/** Operators on bools, ints and floats in any mix. */
public final class Arithmetic {
    private static final long LARGEST_EXACT = 1L << 53;

    private Arithmetic() {}

    public static boolean isNumber(Object value) {
        return value instanceof Number || value instanceof Boolean;
    }

    /** The result, or null when numbers of these types have no such operator. */
    public static @Nullable Object apply(Operator operator, Object left, Object right) {
        if (left instanceof Double || right instanceof Double) {
            return Floats.apply(operator, Py.toDouble(left), Py.toDouble(right));
        }
        Number result = Ints.apply(operator, Conversions.real(left), Conversions.real(right));
        boolean logical = operator == Operator.AND || operator == Operator.OR || operator == Operator.XOR;
        return result != null && logical && left instanceof Boolean && right instanceof Boolean
                ? (Object) Py.truth(result)
                : result;
    }

    /** The short way, for floats and for ints that fit 64 bits; null where the general one is needed. */
    public static @Nullable Object applySmall(Operator operator, Object left, Object right) {
        if (left instanceof Long a) {
            if (right instanceof Long b) {
                return operator == Operator.DIVIDE || operator == Operator.POWER
                        ? Ints.apply(operator, a, b)
                        : Ints.applySmall(operator, a, b);
            }
            return right instanceof Double b ? Floats.apply(operator, (double) a, b) : null;
        } else if (left instanceof Double a) {
            if (right instanceof Double b) {
                return Floats.apply(operator, a, b);
            }
            return right instanceof Long b ? Floats.apply(operator, a, (double) b) : null;
        }
        return null;
    }

    public static @Nullable Object apply(Prefix operator, Number operand) {
        if (operator == Prefix.PLUS) {
            return operand;
        } else if (operand instanceof Double value) {
            return operator == Prefix.NEGATE ? -value : null;
        }
        return Ints.apply(Operator.SUBTRACT, operator == Prefix.NEGATE ? 0L : -1L, operand);
    }

    public static Number abs(Number value) {
        if (value instanceof Double real) {
            return Math.abs(real);
        }
        return Ints.signum(value) < 0 ? requireNonNull(Ints.apply(Operator.SUBTRACT, 0L, value)) : value;
    }

    /** Compares exactly, even an int with a float that cannot hold it. */
    public static boolean compare(Operator operator, Number left, Number right) {
        if (fitsDouble(left) && fitsDouble(right)) {
            return compare(operator, left.doubleValue(), right.doubleValue());
        } else if (left instanceof Double real) {
            // The int is past 2^53, so no fraction of the float can decide.
            return Double.isFinite(real)
                    ? compare(operator, Floats.truncate(real), right)
                    : compare(operator, real.doubleValue(), 0.0);
        } else if (right instanceof Double) {
            return compare(operator.swapped(), right, left);
        }
        Budget.current().poll(Math.min(Ints.bitLength(left), Ints.bitLength(right)) >> 8);
        return operator.holds(Ints.big(left).compareTo(Ints.big(right)));
    }

    public static boolean compare(Operator operator, double a, double b) {
        return a < b
                ? operator.holds(-1)
                : a > b ? operator.holds(1) : a == b ? operator.holds(0) : operator == Operator.NOT_EQUAL;
    }

    static boolean fitsDouble(Number value) {
        return value instanceof Double
                || (value instanceof Long small && small >= -LARGEST_EXACT && small <= LARGEST_EXACT);
    }
}
