package dev.deckle.interpreter.text;

import dev.deckle.interpreter.number.Floats;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import tools.jackson.core.io.NumberOutput;

/** Floats as Python writes them. */
public final class FloatText {
    /** No float has more digits than this after the point; the rest are zeros. */
    private static final int EXACT_DIGITS = 1100;

    private FloatText() {}

    /** The shortest text that reads back as the same float. */
    public static String repr(double value) {
        if (Double.isNaN(value)) {
            return "nan";
        }
        String sign = isNegative(value) ? "-" : "";
        if (Double.isInfinite(value)) {
            return sign + "inf";
        }
        // Before Java 19, Double.toString sometimes gives a digit too many.
        String java = NumberOutput.toString(Math.abs(value), true);
        if (java.indexOf('E') < 0) {
            return sign + java;
        }
        BigDecimal shortest = new BigDecimal(java).stripTrailingZeros();
        if (shortest.precision() == 2) {
            // Java's rule is never fewer than two digits, which makes 5e-324 into 4.9e-324.
            BigDecimal oneDigit = shortest.round(new MathContext(1));
            shortest = oneDigit.doubleValue() == Math.abs(value) ? oneDigit : shortest;
        }
        int exponent = exponent(shortest);
        if (exponent < -4 || exponent >= 16) {
            return sign + scientific(shortest, shortest.precision() - 1, false);
        }
        return sign + shortest.toPlainString() + (shortest.scale() > 0 ? "" : ".0");
    }

    static boolean isNegative(double value) {
        return Double.compare(value, 0.0) < 0;
    }

    /** A finite magnitude with {@code places} digits after the point. */
    static String fixed(double magnitude, int places, boolean keepPoint) {
        int exact = Math.min(places, EXACT_DIGITS);
        long units = Floats.roundedUnits(magnitude, exact);
        String text = (units >= 0
                        ? BigDecimal.valueOf(units, exact)
                        : new BigDecimal(magnitude).setScale(exact, RoundingMode.HALF_EVEN))
                .toPlainString();
        return text + CodePoints.repeat("0", places - exact) + (places == 0 && keepPoint ? "." : "");
    }

    /** A finite magnitude with one digit before the point and {@code places} after it. */
    static String scientific(double magnitude, int places, boolean keepPoint) {
        return scientific(rounded(magnitude, places + 1L), places, keepPoint);
    }

    /**
     * A finite magnitude to {@code digits} significant digits, in whichever form suits its size.
     *
     * @param likeRepr whether a whole number keeps ".0", as it does when a spec gives a precision and no type
     */
    static String general(double magnitude, int digits, boolean keepZeros, boolean likeRepr) {
        BigDecimal value = rounded(magnitude, digits).stripTrailingZeros();
        int exponent = exponent(value);
        if (exponent < -4 || exponent >= (likeRepr ? digits - 1 : digits)) {
            return scientific(value, (keepZeros ? digits : value.precision()) - 1, keepZeros);
        } else if (keepZeros) {
            return fixed(magnitude, digits - 1 - exponent, true);
        }
        return value.toPlainString() + (likeRepr && value.scale() <= 0 ? ".0" : "");
    }

    private static BigDecimal rounded(double magnitude, long digits) {
        return new BigDecimal(magnitude)
                .round(new MathContext((int) Math.min(digits, EXACT_DIGITS), RoundingMode.HALF_EVEN));
    }

    private static int exponent(BigDecimal value) {
        return value.precision() - value.scale() - 1;
    }

    private static String scientific(BigDecimal value, int places, boolean keepPoint) {
        String digits = value.unscaledValue().toString();
        int exponent = exponent(value);
        return digits.charAt(0)
                + (places > 0 || keepPoint ? "." : "")
                + digits.substring(1)
                + CodePoints.repeat("0", places + 1L - digits.length())
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }
}
