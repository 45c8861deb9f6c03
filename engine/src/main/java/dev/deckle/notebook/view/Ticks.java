package dev.deckle.notebook.view;

import com.google.common.primitives.Doubles;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;

/** Round numbers, for grids and bins that a reader can name. */
final class Ticks {
    private Ticks() {}

    /** The least of 1, 2 and 5 times a power of ten that is at least {@code rough}, which is positive. */
    static double stepAtLeast(double rough) {
        double power = Math.pow(10, Math.floor(Math.log10(Math.max(rough, 1e-300))));
        double times = rough / power;
        return power * (times <= 1 ? 1 : times <= 2 ? 2 : times <= 5 ? 5 : 10);
    }

    /** With fewer digits, which keeps the JSON short and takes the noise off a multiple of a step. */
    static double rounded(double value, int digits) {
        int shift = digits - 1 - (int) Math.floor(Math.log10(Math.abs(value)));
        if (value == 0 || !Double.isFinite(value)) {
            return value;
        } else if (shift < 0 || shift > 22) {
            return new BigDecimal(value).round(new MathContext(digits)).doubleValue();
        }
        // Powers of ten up to here are exact, so the quotient is the double nearest to the decimal.
        double scale = Math.pow(10, shift);
        return Math.rint(value * scale) / scale;
    }

    /** With enough digits to tell apart a millionth of their spread. */
    static List<Double> rounded(double[] values) {
        var extent = Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
        double size = Math.max(Math.abs(extent.getMin()), Math.abs(extent.getMax()));
        double lost = Math.log10(size / (extent.getMax() - extent.getMin()));
        return rounded(values, 7 + (int) Math.min(Math.max(lost, 0), 8));
    }

    static List<Double> rounded(double[] values, int digits) {
        return Doubles.asList(
                Arrays.stream(values).map(value -> rounded(value, digits)).toArray());
    }
}
