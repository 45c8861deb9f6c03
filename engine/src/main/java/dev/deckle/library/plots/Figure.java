package dev.deckle.library.plots;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;

import dev.deckle.interpreter.Py;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One set of axes, and what is drawn on them. */
public final class Figure {
    static final int MAX_SERIES = 500;
    static final int MAX_CAPTION = 200;
    static final double USUAL_ASPECT = 0.5;

    final Scale x;
    final Scale y;
    final List<Series> series = new ArrayList<>();

    @Nullable
    Image image;

    @Nullable
    String colourBar;

    String title = "";
    String xLabel = "";
    String yLabel = "";
    String legend = "";
    boolean grid;
    boolean axesShown = true;
    boolean equalScales;
    double aspect = USUAL_ASPECT;

    /**
     * What is said of the whole figure.
     *
     * @param legend its place, in Matplotlib's words, or "" for none
     * @param aspect its height over its width
     * @param colourBar the label of the key to its shades, or null for no key
     */
    public record Layout(
            String title,
            String legend,
            boolean grid,
            boolean axesShown,
            boolean equalScales,
            double aspect,
            @Nullable String colourBar) {}

    Figure(Scale x, Scale y) {
        this.x = x;
        this.y = y;
    }

    public String xLabel() {
        return xLabel;
    }

    public String yLabel() {
        return yLabel;
    }

    public Scale x() {
        return x;
    }

    public Scale y() {
        return y;
    }

    public List<Series> series() {
        return Collections.unmodifiableList(series);
    }

    public @Nullable Image image() {
        return image;
    }

    boolean isEmpty() {
        return series.isEmpty() && image == null;
    }

    boolean isShaded() {
        return image != null || series.stream().anyMatch(one -> one.columns().containsKey("shade"));
    }

    public Layout layout() {
        return new Layout(title, legend, grid, axesShown, equalScales, aspect, colourBar);
    }

    void add(Series.Form form, Style style, Map<String, double[]> columns) {
        if (series.size() == MAX_SERIES) {
            throw LIMIT_EXCEEDED.of(
                    "a figure can hold %d series; plot fewer, or start another with plt.figure()", MAX_SERIES);
        }
        series.add(new Series(form, style, columns));
    }

    static String caption(Object value) {
        return cut(Py.str(value), MAX_CAPTION);
    }

    /** Text short enough for a picture. */
    public static String cut(String text, int most) {
        return text.length() <= most ? text : text.substring(0, text.offsetByCodePoints(most, -1)) + "…";
    }
}
