package dev.deckle.interpreter.number;

import com.google.common.base.Strings;
import dev.deckle.runtime.Budget;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/**
 * The operations on a BigInteger that take more than linear time. The JDK's cannot be stopped, so each of these halves
 * its operands until the JDK needs only a few milliseconds for them, and polls the budget in between.
 */
public final class BigInts {
    /** The size of a product or dividend that the JDK is given whole. */
    private static final int WHOLE_BITS = 1 << 17;

    /** With one operand this short, the work is linear in the other. */
    private static final int SHORT_BITS = 1 << 10;

    private static final int WHOLE_DIGITS = 1 << 10;

    private BigInts() {}

    /** By Karatsuba's rule. */
    public static BigInteger multiply(BigInteger a, BigInteger b) {
        if (isQuick(a.bitLength(), b.bitLength())) {
            return a.multiply(b);
        }
        int half = Math.max(a.bitLength(), b.bitLength()) / 2;
        BigInteger[] x = split(a, half);
        BigInteger[] y = split(b, half);
        BigInteger high = multiply(x[0], y[0]);
        BigInteger low = multiply(x[1], y[1]);
        BigInteger middle =
                multiply(x[0].add(x[1]), y[0].add(y[1])).subtract(high).subtract(low);
        return high.shiftLeft(half).add(middle).shiftLeft(half).add(low);
    }

    /** The quotient, rounded down, and the remainder, for a positive {@code b}. */
    public static BigInteger[] divide(BigInteger a, BigInteger b) {
        int quotientBits = a.bitLength() - b.bitLength();
        if (isQuick(quotientBits, b.bitLength())) {
            BigInteger[] parts = a.divideAndRemainder(b);
            return corrected(parts[0], parts[1], b);
        } else if (b.bitLength() > quotientBits + 2) {
            // A short quotient depends only on the top of each operand, to within a few units.
            int cut = b.bitLength() - quotientBits - 2;
            BigInteger estimate = divide(a.shiftRight(cut), b.shiftRight(cut))[0];
            return corrected(estimate, a.subtract(multiply(estimate, b)), b);
        }
        int half = quotientBits / 2;
        BigInteger[] halves = split(a, half);
        BigInteger[] high = divide(halves[0], b);
        BigInteger[] low = divide(high[1].shiftLeft(half).add(halves[1]), b);
        return new BigInteger[] {high[0].shiftLeft(half).add(low[0]), low[1]};
    }

    private static BigInteger[] corrected(BigInteger quotient, BigInteger remainder, BigInteger divisor) {
        if (remainder.signum() < 0) {
            return corrected(quotient.subtract(BigInteger.ONE), remainder.add(divisor), divisor);
        }
        return remainder.compareTo(divisor) < 0
                ? new BigInteger[] {quotient, remainder}
                : corrected(quotient.add(BigInteger.ONE), remainder.subtract(divisor), divisor);
    }

    /** The remainder, for a positive {@code b}. */
    public static BigInteger mod(BigInteger a, BigInteger b) {
        return divide(a, b)[1];
    }

    static BigInteger power(BigInteger base, int exponent) {
        int twos = base.getLowestSetBit();
        if (exponent <= 1 || base.bitLength() <= 1 || (long) base.bitLength() * exponent <= WHOLE_BITS) {
            return base.pow(exponent);
        } else if (twos > 0) {
            return power(base.shiftRight(twos), exponent).shiftLeft(twos * exponent);
        }
        BigInteger root = power(base, exponent / 2);
        return multiply(multiply(root, root), base.pow(exponent % 2));
    }

    private static boolean isQuick(int bits, int otherBits) {
        Budget.current().poll(1 + (Math.max(bits, otherBits) >> 6));
        return Math.min(bits, otherBits) <= SHORT_BITS || bits + otherBits <= WHOLE_BITS;
    }

    /** What is above {@code bits}, with the sign, and what is below. */
    private static BigInteger[] split(BigInteger value, int bits) {
        BigInteger high = value.shiftRight(bits);
        return new BigInteger[] {high, value.subtract(high.shiftLeft(bits))};
    }

    static String digits(BigInteger value, int radix) {
        return (value.signum() < 0 ? "-" : "") + new Numerals(radix).write(value.abs());
    }

    /** The magnitude that {@code digits} stand for. They must be of this radix. */
    public static BigInteger parse(String digits, int radix) {
        return new Numerals(radix).read(digits);
    }

    /** Cuts a numeral where the digits after the cut number a power of two, so few powers of the radix are needed. */
    private static final class Numerals {
        private final int radix;
        private final Map<Integer, BigInteger> units = new HashMap<>();

        Numerals(int radix) {
            this.radix = radix;
        }

        private BigInteger unit(int zeros) {
            return units.computeIfAbsent(zeros, count -> power(BigInteger.valueOf(radix), count));
        }

        String write(BigInteger magnitude) {
            int leastDigits = (int) ((magnitude.bitLength() - 1) * Math.log(2) / Math.log(radix));
            if (leastDigits <= WHOLE_DIGITS) {
                return magnitude.toString(radix);
            }
            int after = Integer.highestOneBit(leastDigits - 1);
            BigInteger[] parts = divide(magnitude, unit(after));
            return write(parts[0]) + Strings.padStart(write(parts[1]), after, '0');
        }

        BigInteger read(String digits) {
            if (digits.length() <= WHOLE_DIGITS) {
                return new BigInteger(digits, radix);
            }
            int after = Integer.highestOneBit(digits.length() - 1);
            int cut = digits.length() - after;
            return multiply(read(digits.substring(0, cut)), unit(after)).add(read(digits.substring(cut)));
        }
    }
}
