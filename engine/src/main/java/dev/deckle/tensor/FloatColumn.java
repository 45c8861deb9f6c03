package dev.deckle.tensor;

import com.google.common.base.Strings;
import dev.deckle.runtime.FloatText;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** NumPy's layout for the floats of one array: one notation for them all, with their points in line. */
final class FloatColumn {
    private static final int MAX_PLACES = 8;

    private final boolean single;
    private final boolean scientific;
    private int wholeWidth;
    private int places;
    private int exponentWidth;

    /** A layout that suits all of {@code values}. */
    FloatColumn(double[] values, boolean single) {
        this.single = single;
        scientific = needsExponents(values);
        for (double value : values) {
            if (Double.isFinite(value)) {
                fit(value);
            }
        }
        for (double value : values) {
            if (!Double.isFinite(value)) {
                wholeWidth = Math.max(wholeWidth, FloatText.repr(value).length() - widthFromPoint());
            }
        }
    }

    private boolean needsExponents(double[] values) {
        double least = Double.POSITIVE_INFINITY;
        double most = 0;
        for (double value : values) {
            if (Double.isFinite(value) && value != 0) {
                least = Math.min(least, Math.abs(value));
                most = Math.max(most, Math.abs(value));
            }
        }
        return single
                ? most >= 1e6 || least < 1e-4f || (float) (most / least) > 1000
                : most >= 1e8 || least < 1e-4 || most / least > 1000;
    }

    private void fit(double value) {
        BigDecimal digits = digits(Math.abs(value));
        int sign = FloatText.isNegative(value) ? 1 : 0;
        if (scientific) {
            wholeWidth = Math.max(wholeWidth, sign + 1);
            places = Math.max(places, digits.precision() - 1);
            exponentWidth = Math.max(exponentWidth, Math.abs(FloatText.exponent(digits)) < 100 ? 4 : 5);
        } else {
            wholeWidth = Math.max(wholeWidth, sign + Math.max(FloatText.exponent(digits) + 1, 1));
            places = Math.max(places, digits.scale());
        }
    }

    /** The fewest digits that tell the value apart, up to the most places that are shown. */
    private BigDecimal digits(double magnitude) {
        BigDecimal shortest = FloatText.shortest(magnitude, single);
        if ((scientific ? shortest.precision() - 1 : shortest.scale()) <= MAX_PLACES) {
            return shortest;
        }
        return (scientific
                        ? FloatText.rounded(magnitude, MAX_PLACES + 1)
                        : new BigDecimal(magnitude).setScale(MAX_PLACES, RoundingMode.HALF_EVEN))
                .stripTrailingZeros();
    }

    private int widthFromPoint() {
        return 1 + places + exponentWidth;
    }

    String format(double value) {
        String text = Double.isFinite(value)
                ? (FloatText.isNegative(value) ? "-" : "") + fromMagnitude(Math.abs(value))
                : FloatText.repr(value);
        return Strings.padStart(text, wholeWidth + widthFromPoint(), ' ');
    }

    private String fromMagnitude(double magnitude) {
        BigDecimal digits = digits(magnitude);
        if (!scientific) {
            return digits.toPlainString()
                    + (digits.scale() > 0 ? "" : ".")
                    + " ".repeat(places - Math.max(digits.scale(), 0));
        }
        String text = digits.precision() > places
                ? FloatText.scientific(digits, places, true)
                : FloatText.scientific(magnitude, places, true);
        int exponentDigits = text.indexOf('e') + 2;
        return text.substring(0, exponentDigits)
                + Strings.padStart(text.substring(exponentDigits), exponentWidth - 2, '0');
    }
}
