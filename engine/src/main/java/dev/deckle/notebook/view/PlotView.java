package dev.deckle.notebook.view;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.deckle.library.plots.Axis;
import dev.deckle.library.plots.Figure;
import dev.deckle.library.plots.Series;
import dev.deckle.library.plots.Style;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A {@code plt} figure, with no more points than a screen can show. */
@JsonTypeName("plot")
record PlotView(Figure.Layout layout, Scale x, Scale y, List<Drawn> series) implements View {
    private static final int POINTS_PER_CELL = 6_000;
    private static final int POINTS_PER_SERIES = 3_000;
    private static final int LEAST_POINTS = 16;

    record Scale(String label, List<Double> limits, boolean log, List<String> categories) {
        static Scale of(Axis axis) {
            return new Scale(axis.label(), axis.limits(), axis.isLogarithmic(), axis.categories());
        }
    }

    /** @param count how many points it has, of which the columns may hold only some */
    record Drawn(Series.Form form, Style style, int count, Map<String, List<Double>> columns) {}

    static List<View> of(List<Figure> figures) {
        int[] sizes = figures.stream()
                .flatMap(figure -> figure.series().stream())
                .mapToInt(series -> series.column("x").length)
                .toArray();
        int most = POINTS_PER_SERIES;
        while (most > LEAST_POINTS && pointsWithin(sizes, most) > POINTS_PER_CELL) {
            most = most * 3 / 4;
        }
        List<View> views = new ArrayList<>();
        for (Figure figure : figures) {
            List<Drawn> drawn = new ArrayList<>();
            for (Series series : figure.series()) {
                drawn.add(drawn(series, Thinning.keep(series, figure, most)));
            }
            views.add(new PlotView(figure.layout(), Scale.of(figure.x()), Scale.of(figure.y()), drawn));
        }
        return views;
    }

    private static long pointsWithin(int[] sizes, int most) {
        return Arrays.stream(sizes).mapToLong(size -> Math.min(size, most)).sum();
    }

    private static Drawn drawn(Series series, int[] kept) {
        Map<String, List<Double>> columns = new TreeMap<>();
        series.columns().forEach((name, column) -> {
            double[] values = Arrays.stream(kept).mapToDouble(i -> column[i]).toArray();
            columns.put(name, Ticks.rounded(values));
        });
        return new Drawn(series.form(), series.style(), series.column("x").length, columns);
    }
}
