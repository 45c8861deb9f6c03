package dev.deckle.interpreter.number;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;
import static dev.deckle.runtime.ErrorKind.OVERFLOW_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static dev.deckle.runtime.ErrorKind.ZERO_DIVISION_ERROR;

import com.google.common.math.LongMath;
import dev.deckle.interpreter.Py;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Operator;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Ints that never wrap: a {@code Long} wherever one will hold the value, and otherwise a {@code BigInteger}. */
public final class Ints {
    /** The largest int, about 630,000 digits. */
    public static final int MAX_BITS = 1 << 21;

    private Ints() {}

    public static boolean isInt(Object value) {
        return value instanceof Long || value instanceof Boolean || value instanceof BigInteger;
    }

    public static Number of(BigInteger value) {
        return value.bitLength() < Long.SIZE ? (Number) value.longValue() : value;
    }

    public static BigInteger big(Number value) {
        return value instanceof BigInteger big ? big : BigInteger.valueOf(value.longValue());
    }

    public static int signum(Number value) {
        return value instanceof BigInteger big ? big.signum() : Long.signum(value.longValue());
    }

    public static int bitLength(Number value) {
        return big(value).abs().bitLength();
    }

    /** Call before computing an int of about {@code bits}. */
    public static void reserve(double bits) {
        if (bits > MAX_BITS) {
            throw LIMIT_EXCEEDED.of(
                    "this int would have about %.3g digits, past the limit of %,d; use floats, or work with logarithms",
                    bits * Math.log10(2), (int) (MAX_BITS * Math.log10(2)));
        }
        Budget budget = Budget.current();
        budget.charge(64 + (long) bits / Byte.SIZE);
        budget.poll((long) bits >> 3);
    }

    /** The result, or null when ints have no such operator. */
    static @Nullable Number apply(Operator operator, Number left, Number right) {
        if (operator == Operator.DIVIDE) {
            return divide(left, right);
        } else if (operator == Operator.POWER) {
            return power(left, right);
        }
        Long small = left instanceof Long a && right instanceof Long b ? applySmall(operator, a, b) : null;
        return small != null ? small : applyBig(operator, big(left), big(right));
    }

    /** The result when it is a long and nothing is wrong; otherwise null. */
    public static @Nullable Long applySmall(Operator operator, long a, long b) {
        switch (operator) {
            case ADD -> {
                long sum = a + b;
                return ((a ^ sum) & (b ^ sum)) < 0 ? null : sum;
            }
            case SUBTRACT -> {
                long difference = a - b;
                return ((a ^ b) & (a ^ difference)) < 0 ? null : difference;
            }
            case MULTIPLY -> {
                long product = a * b;
                return Math.multiplyHigh(a, b) == product >> 63 ? product : null;
            }
            case FLOOR_DIVIDE -> {
                return b == 0 || a == Long.MIN_VALUE ? null : Math.floorDiv(a, b);
            }
            case MODULO -> {
                return b == 0 ? null : Math.floorMod(a, b);
            }
            case LEFT_SHIFT -> {
                return b >= 0 && b < Long.SIZE && (a << b) >> b == a ? a << b : null;
            }
            case RIGHT_SHIFT -> {
                return b < 0 ? null : a >> Math.min(b, 63);
            }
            case AND -> {
                return a & b;
            }
            case OR -> {
                return a | b;
            }
            case XOR -> {
                return a ^ b;
            }
            default -> {
                return null;
            }
        }
    }

    private static @Nullable Number applyBig(Operator operator, BigInteger a, BigInteger b) {
        if (b.signum() < 0 && (operator == Operator.LEFT_SHIFT || operator == Operator.RIGHT_SHIFT)) {
            throw VALUE_ERROR.of("negative shift count");
        }
        reserve(
                switch (operator) {
                    case MULTIPLY -> (double) a.bitLength() + b.bitLength();
                    case LEFT_SHIFT -> a.signum() == 0 ? 0 : a.bitLength() + b.doubleValue();
                    default -> Math.max(a.bitLength(), b.bitLength());
                });
        BigInteger result = switch (operator) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> BigInts.multiply(a, b);
            case FLOOR_DIVIDE -> floorDivide(a, b, "integer division or modulo by zero")[0];
            case MODULO -> floorDivide(a, b, "integer modulo by zero")[1];
            case LEFT_SHIFT -> a.shiftLeft(b.intValue());
            case RIGHT_SHIFT ->
                a.shiftRight(b.min(BigInteger.valueOf(Integer.MAX_VALUE)).intValue());
            case AND -> a.and(b);
            case OR -> a.or(b);
            case XOR -> a.xor(b);
            default -> null;
        };
        return result == null ? null : of(result);
    }

    private static BigInteger[] floorDivide(BigInteger a, BigInteger b, String ifZero) {
        if (b.signum() == 0) {
            throw new DeckleException(ZERO_DIVISION_ERROR, ifZero);
        }
        BigInteger[] parts = b.signum() > 0 ? BigInts.divide(a, b) : BigInts.divide(a.negate(), b.negate());
        return new BigInteger[] {parts[0], b.signum() > 0 ? parts[1] : parts[1].negate()};
    }

    /** The float nearest to the exact quotient. */
    private static double divide(Number left, Number right) {
        if (signum(right) == 0) {
            throw ZERO_DIVISION_ERROR.of("division by zero");
        } else if (Arithmetic.fitsDouble(left) && Arithmetic.fitsDouble(right)) {
            return left.doubleValue() / right.doubleValue();
        }
        BigInteger a = big(left).abs();
        BigInteger b = big(right).abs();
        reserve(Math.max(a.bitLength(), b.bitLength()));
        // Two bits past those that the float keeps, the last of them sticky, round as the exact quotient does.
        int scale = Math.max(a.bitLength() - b.bitLength(), Double.MIN_EXPONENT + 1) - 55;
        BigInteger[] parts = a.shiftLeft(Math.max(0, -scale)).divideAndRemainder(b.shiftLeft(Math.max(0, scale)));
        long quotient = parts[0].longValue() | parts[1].signum();
        int extra = Math.max(2, Long.SIZE - Long.numberOfLeadingZeros(quotient) - 53);
        double magnitude =
                Math.scalb((double) LongMath.divide(quotient, 1L << extra, RoundingMode.HALF_EVEN), scale + extra);
        if (Double.isInfinite(magnitude)) {
            throw OVERFLOW_ERROR.of("integer division result too large for a float");
        }
        return (signum(left) < 0) == (signum(right) < 0) ? magnitude : -magnitude;
    }

    private static Number power(Number base, Number exponent) {
        if (signum(exponent) < 0) {
            return Floats.power(Py.toDouble(base), Py.toDouble(exponent));
        } else if (base instanceof Long b && exponent instanceof Long e && e < Long.SIZE) {
            long result = LongMath.saturatedPow(b, e.intValue());
            if (result != Long.MAX_VALUE && result != Long.MIN_VALUE) {
                return result;
            }
        }
        if (bitLength(base) <= 1) {
            return signum(base) < 0 && !big(exponent).testBit(0) ? (Number) 1L : base;
        }
        reserve(log(big(base).abs()) / Math.log(2) * exponent.doubleValue());
        return of(BigInts.power(big(base), exponent.intValue()));
    }

    /** {@code pow(base, exponent, modulus)}, a bit at a time so that it can be stopped. */
    public static Number modularPower(Number base, Number exponent, Number modulus) {
        if (signum(modulus) == 0) {
            throw VALUE_ERROR.of("pow() 3rd argument cannot be 0");
        }
        BigInteger size = big(modulus).abs();
        BigInteger power = big(exponent).abs();
        BigInteger reduced = BigInts.mod(big(base), size);
        BigInteger factor = signum(exponent) < 0 ? inverse(reduced, size) : reduced;
        BigInteger result = BigInteger.ONE.mod(size);
        for (int bit = power.bitLength() - 1; bit >= 0; bit--) {
            reserve(2.0 * size.bitLength());
            result = BigInts.mod(BigInts.multiply(result, result), size);
            result = power.testBit(bit) ? BigInts.mod(BigInts.multiply(result, factor), size) : result;
        }
        return of(signum(modulus) < 0 && result.signum() != 0 ? result.subtract(size) : result);
    }

    /** By Euclid's algorithm, as the JDK's cannot be stopped. */
    private static BigInteger inverse(BigInteger value, BigInteger modulus) {
        BigInteger[] row = {modulus, BigInteger.ZERO};
        BigInteger[] next = {value, BigInteger.ONE};
        while (next[0].signum() != 0) {
            reserve(modulus.bitLength());
            BigInteger[] parts = BigInts.divide(row[0], next[0]);
            BigInteger[] following = {parts[1], row[1].subtract(BigInts.multiply(parts[0], next[1]))};
            row = next;
            next = following;
        }
        if (!row[0].equals(BigInteger.ONE)) {
            throw VALUE_ERROR.of("base is not invertible for the given modulus");
        }
        return row[1].mod(modulus);
    }

    /** An int as text, in small letters past 9. */
    public static String digits(Number value, int radix) {
        if (value instanceof BigInteger big) {
            reserve(big.bitLength());
            return BigInts.digits(big, radix);
        }
        return Long.toString(value.longValue(), radix);
    }

    /** The natural logarithm of a positive int of any size. */
    public static double log(BigInteger value) {
        int excess = value.bitLength() > Double.MAX_EXPONENT ? value.bitLength() : 0;
        return excess == 0
                ? Math.log(value.doubleValue())
                : Math.log(Math.scalb(value.shiftRight(excess - 64).doubleValue(), -64)) + Math.log(2) * excess;
    }

    /** Rounds to {@code digits} after the point, so only a negative count changes anything. Ties go to even. */
    public static Number round(Number value, long digits) {
        if (digits >= 0) {
            return value;
        } else if (digits < -bitLength(value) / 3 - 1) {
            return 0L;
        }
        reserve(bitLength(value));
        BigInteger unit = BigInts.power(BigInteger.TEN, (int) -digits);
        BigInteger[] parts = BigInts.divide(big(value), unit);
        int pastHalf = parts[1].shiftLeft(1).compareTo(unit);
        BigInteger below = big(value).subtract(parts[1]);
        return of(pastHalf > 0 || (pastHalf == 0 && parts[0].testBit(0)) ? below.add(unit) : below);
    }
}
