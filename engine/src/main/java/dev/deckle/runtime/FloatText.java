package dev.deckle.runtime;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.LongStream;
import tools.jackson.core.io.NumberOutput;

/** Floats as Python, NumPy and C write them. Rounding is exact, and a tie goes to the even digit. */
public final class FloatText {
    /** No float has more digits than this after the point; the rest are zeros. */
    private static final int EXACT_DIGITS = 1100;

    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(16).toArray();

    private FloatText() {}

    /** The shortest text that reads back as the same float. */
    public static String repr(double value) {
        return repr(value, false);
    }

    /** As {@link #repr(double)}; with {@code single}, it need only read back as the same float32. */
    public static String repr(double value, boolean single) {
        if (Double.isNaN(value)) {
            return "nan";
        }
        String sign = isNegative(value) ? "-" : "";
        double magnitude = Math.abs(value);
        if (Double.isInfinite(value)) {
            return sign + "inf";
        } else if (magnitude == 0 || (magnitude >= 1e-3 && magnitude < 1e6)) {
            return sign + javaText(magnitude, single);
        }
        BigDecimal shortest = shortest(magnitude, single);
        if (magnitude < 1e-4 || magnitude >= (single ? 1e6 : 1e16)) {
            return sign + scientific(shortest, shortest.precision() - 1, false);
        }
        return sign + shortest.toPlainString() + (shortest.scale() > 0 ? "" : ".0");
    }

    /** The decimal with the fewest digits that reads back as a finite magnitude. */
    public static BigDecimal shortest(double magnitude, boolean single) {
        BigDecimal shortest = new BigDecimal(javaText(magnitude, single)).stripTrailingZeros();
        if (shortest.precision() == 2) {
            // Java's rule is never fewer than two digits, which makes 5e-324 into 4.9e-324.
            BigDecimal oneDigit = rounded(magnitude, 1);
            return (single ? oneDigit.floatValue() : oneDigit.doubleValue()) == magnitude ? oneDigit : shortest;
        }
        return shortest;
    }

    /** Before Java 19, {@code Double.toString} sometimes gives a digit too many. */
    private static String javaText(double magnitude, boolean single) {
        return single ? NumberOutput.toString((float) magnitude, true) : NumberOutput.toString(magnitude, true);
    }

    public static boolean isNegative(double value) {
        return Double.compare(value, 0.0) < 0;
    }

    /** A finite magnitude with {@code places} digits after the point. */
    public static String fixed(double magnitude, int places, boolean keepPoint) {
        if (places > 0 && places < POWERS_OF_TEN.length) {
            long unit = POWERS_OF_TEN[places];
            double scaled = magnitude * unit;
            // Rounding the product can land on a half, but never cross one.
            if (scaled < 1e15 && scaled - Math.floor(scaled) != 0.5) {
                long digits = Math.round(scaled);
                return digits / unit + "." + Long.toString(unit + digits % unit).substring(1);
            }
        }
        int exact = Math.min(places, EXACT_DIGITS);
        String text = new BigDecimal(magnitude)
                .setScale(exact, RoundingMode.HALF_EVEN)
                .toPlainString();
        return text + zeros(places - exact) + (places == 0 && keepPoint ? "." : "");
    }

    /** A finite magnitude with one digit before the point and {@code places} after it. */
    public static String scientific(double magnitude, int places, boolean keepPoint) {
        return scientific(rounded(magnitude, places + 1L), places, keepPoint);
    }

    /**
     * A finite magnitude to {@code digits} significant digits, in whichever form suits its size.
     *
     * @param likeRepr whether a whole number keeps ".0", as it does when a spec gives a precision and no type
     */
    public static String general(double magnitude, int digits, boolean keepZeros, boolean likeRepr) {
        BigDecimal value = rounded(magnitude, digits).stripTrailingZeros();
        int exponent = exponent(value);
        if (exponent < -4 || exponent >= (likeRepr ? digits - 1 : digits)) {
            return scientific(value, (keepZeros ? digits : value.precision()) - 1, keepZeros);
        } else if (keepZeros) {
            return fixed(magnitude, digits - 1 - exponent, true);
        }
        return value.toPlainString() + (likeRepr && value.scale() <= 0 ? ".0" : "");
    }

    /** A finite magnitude to {@code digits} significant digits. */
    public static BigDecimal rounded(double magnitude, long digits) {
        return new BigDecimal(magnitude)
                .round(new MathContext((int) Math.min(digits, EXACT_DIGITS), RoundingMode.HALF_EVEN));
    }

    /** The power of ten of the first digit. */
    public static int exponent(BigDecimal value) {
        return value.precision() - value.scale() - 1;
    }

    /** A decimal of at most {@code places + 1} digits, with one before the point. */
    public static String scientific(BigDecimal value, int places, boolean keepPoint) {
        String digits = value.unscaledValue().toString();
        int exponent = exponent(value);
        return digits.charAt(0)
                + (places > 0 || keepPoint ? "." : "")
                + digits.substring(1)
                + zeros(places + 1L - digits.length())
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    private static String zeros(long count) {
        if (count <= 0) {
            return "";
        }
        // They are copied a few times on their way into a result.
        Budget.current().charge(8 * count);
        return "0".repeat((int) count);
    }
}
