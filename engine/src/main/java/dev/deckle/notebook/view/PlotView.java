package dev.deckle.notebook.view;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.deckle.library.plots.Figure;
import dev.deckle.library.plots.Image;
import dev.deckle.library.plots.Scale;
import dev.deckle.library.plots.Series;
import dev.deckle.library.plots.Style;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A {@code plt} figure, with no more points than a screen can show. */
@JsonTypeName("plot")
record PlotView(
        Figure.Layout layout,
        Axis x,
        Axis y,
        List<Drawn> series,
        @Nullable Raster image) implements View {
    private static final int POINTS_PER_CELL = 6_000;
    private static final int POINTS_PER_SERIES = 3_000;
    private static final int LEAST_POINTS = 16;

    /** @param span the least and greatest value of all the figures that share it, or none if it is not shared */
    record Axis(
            String label,
            List<Double> limits,
            boolean log,
            List<String> categories,
            List<Double> span,
            @Nullable List<Scale.Tick> ticks,
            boolean slanted) {
        Axis(String label, Scale scale, List<Double> span) {
            this(
                    label,
                    scale.limits(),
                    scale.isLogarithmic(),
                    scale.categories(),
                    span,
                    scale.ticks(),
                    scale.isSlanted());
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
        Map<Scale, List<Double>> spans = new HashMap<>(sharedSpans(figures, Figure::x, "x"));
        spans.putAll(sharedSpans(figures, Figure::y, "y"));
        long images = figures.stream().filter(figure -> figure.image() != null).count();
        List<View> views = new ArrayList<>();
        for (Figure figure : figures) {
            List<Drawn> drawn = new ArrayList<>();
            for (Series series : figure.series()) {
                drawn.add(drawn(series, Thinning.keep(series, figure, most)));
            }
            Axis x = new Axis(figure.xLabel(), figure.x(), spans.getOrDefault(figure.x(), List.of()));
            Axis y = new Axis(figure.yLabel(), figure.y(), spans.getOrDefault(figure.y(), List.of()));
            Image image = figure.image();
            views.add(new PlotView(figure.layout(), x, y, drawn, image == null ? null : Raster.of(image, images)));
        }
        return views;
    }

    private static Map<Scale, List<Double>> sharedSpans(
            List<Figure> figures, Function<Figure, Scale> along, String column) {
        Map<Scale, List<Double>> spans = new HashMap<>();
        figures.stream().collect(Collectors.groupingBy(along)).forEach((scale, sharers) -> {
            if (sharers.size() > 1) {
                var extent = sharers.stream()
                        .flatMap(figure -> figure.series().stream())
                        .flatMap(series -> series.columns().entrySet().stream())
                        .filter(entry -> entry.getKey().startsWith(column))
                        .flatMapToDouble(entry -> Arrays.stream(entry.getValue()))
                        .filter(value -> Double.isFinite(value) && (value > 0 || !scale.isLogarithmic()))
                        .summaryStatistics();
                spans.put(scale, extent.getCount() == 0 ? List.of() : List.of(extent.getMin(), extent.getMax()));
            }
        });
        return spans;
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
