package dev.deckle.interpreter.number;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.OVERFLOW_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static dev.deckle.runtime.ErrorKind.ZERO_DIVISION_ERROR;

import com.google.common.math.DoubleMath;
import com.google.common.math.LongMath;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.runtime.Budget;
import dev.deckle.syntax.Operator;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Python's floats, which unlike Java's refuse a zero divisor and take the sign of a remainder from the divisor. */
public final class Floats {
    /** Rounding to more digits than this, on either side of the point, leaves nothing to decide. */
    private static final int MAX_DIGITS = 400;

    private Floats() {}

    /** The result, or null when floats have no such operator. */
    public static @Nullable Double apply(Operator operator, double a, double b) {
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / divisor(b, "float division by zero");
            case FLOOR_DIVIDE -> floorDivide(a, divisor(b, "float floor division by zero"));
            case MODULO -> modulo(a, divisor(b, "float modulo"));
            case POWER -> power(a, b);
            default -> null;
        };
    }

    private static double divisor(double value, String ifZero) {
        if (value == 0) {
            throw Errors.hinted(ZERO_DIVISION_ERROR, ifZero, ifZero.endsWith("zero") ? "" : "the divisor is zero");
        }
        return value;
    }

    private static double modulo(double a, double b) {
        double remainder = a % b;
        if (remainder == 0) {
            return Math.copySign(0, b);
        }
        return (remainder < 0) == (b < 0) ? remainder : remainder + b;
    }

    private static double floorDivide(double a, double b) {
        double remainder = a % b;
        double quotient = (a - remainder) / b - (remainder != 0 && (remainder < 0) != (b < 0) ? 1 : 0);
        if (quotient == 0) {
            return Math.copySign(0, a / b);
        }
        double floor = Math.floor(quotient);
        return quotient - floor > 0.5 ? floor + 1 : floor;
    }

    static double power(double base, double exponent) {
        double result = pow(base, exponent);
        if (Double.isFinite(result) || !Double.isFinite(base) || !Double.isFinite(exponent)) {
            return result;
        } else if (base == 0) {
            throw ZERO_DIVISION_ERROR.of("0.0 cannot be raised to a negative power");
        } else if (Double.isNaN(result)) {
            throw NOT_SUPPORTED.of(
                    "%s ** %s is a complex number, and Deckle has none; take abs() of the base first",
                    Py.repr(base), Py.repr(exponent));
        }
        throw OVERFLOW_ERROR.of(
                "%s ** %s is too large for a float; work with logarithms", Py.repr(base), Py.repr(exponent));
    }

    /** C's {@code pow}, which is 1 in some places where Java's is NaN. */
    public static double pow(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }

    /** The int that is left when the fraction is dropped. */
    public static Number truncate(double value) {
        if (Math.abs(value) < 0x1p63) {
            return (long) value;
        } else if (Double.isNaN(value)) {
            throw VALUE_ERROR.of("cannot convert float NaN to integer");
        } else if (Double.isInfinite(value)) {
            throw OVERFLOW_ERROR.of("cannot convert float infinity to integer");
        }
        Ints.reserve(Math.getExponent(value));
        return Ints.of(DoubleMath.roundToBigInteger(value, RoundingMode.DOWN));
    }

    /**
     * {@code magnitude} in units of its last digit after rounding, or -1 where floats cannot tell. Rounding the product
     * can bring it to a tie, but never across one.
     */
    private static long roundedUnits(double magnitude, long digits) {
        if (digits < 0 || digits > 15) {
            return -1;
        }
        double scaled = magnitude * LongMath.pow(10, (int) digits);
        double nearest = Math.rint(scaled);
        return scaled < 0x1p52 && Math.abs(scaled - nearest) < 0.5 ? (long) nearest : -1;
    }

    /** Rounds the exact binary value to {@code digits} after the point, ties to even. */
    public static double round(double value, long digits) {
        if (!Double.isFinite(value) || digits > MAX_DIGITS) {
            return value;
        }
        long units = roundedUnits(Math.abs(value), digits);
        if (units >= 0) {
            return Math.copySign(units / (double) LongMath.pow(10, (int) digits), value);
        }
        Budget.current().poll(64);
        double rounded = new BigDecimal(value)
                .setScale((int) Math.max(digits, -MAX_DIGITS), RoundingMode.HALF_EVEN)
                .doubleValue();
        if (Double.isInfinite(rounded)) {
            throw OVERFLOW_ERROR.of("rounded value too large to represent");
        }
        return Math.copySign(rounded, value);
    }
}
