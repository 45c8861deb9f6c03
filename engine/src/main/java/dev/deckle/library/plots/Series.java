package dev.deckle.library.plots;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import java.util.Map;
import java.util.Objects;

/**
 * One thing drawn in a figure.
 *
 * @param columns equally long: {@code x} and {@code y}, and whichever of {@code x2}, {@code y2}, {@code size} and {@code
 *     shade} its form takes; a line with error bars has {@code xLow}, {@code xHigh}, {@code yLow}, {@code yHigh} and {@code cap}
 */
public record Series(Form form, Style style, Map<String, double[]> columns) {
    /** How the columns are drawn. */
    public enum Form {
        LINE,
        POINTS,
        /** Rectangles from (x, y2) to (x2, y). */
        BARS,
        /** As {@link #BARS}, where each bar's length is along x. */
        LYING_BARS,
        /** The region between y and y2. */
        AREA,
        /** A line across the figure at x; its y is NaN. */
        VERTICAL,
        /** A line across the figure at y; its x is NaN. */
        HORIZONTAL
    }

    public Series {
        int length = Objects.requireNonNull(columns.get("x")).length;
        columns.forEach((name, column) -> {
            if (column.length != length) {
                throw VALUE_ERROR.of(
                        "x has %d values but %s has %d; give one for each point", length, name, column.length);
            }
        });
    }

    public double[] column(String name) {
        return Objects.requireNonNull(columns.get(name));
    }
}
