package dev.deckle.library.plots;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.tensor.Tensor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calls that add lines, points, bars and areas to the open figure. */
final class Drawing {
    private Drawing() {}

    /** Takes any number of groups of the form {@code [x], y, [format]}. */
    static void lines(Arguments args, String steps) {
        if (!args.isNone("c") && !(args.get("c") instanceof String)) {
            throw args.mismatch("c", "the name of a colour");
        }
        List<Object> given = args.rest();
        for (int at = 0; at < given.size(); ) {
            boolean hasX = at + 1 < given.size() && !(given.get(at + 1) instanceof String);
            Tensor x = hasX ? Columns.tensor(given.get(at++)) : null;
            Tensor y = Columns.tensor(given.get(at++));
            String format = at < given.size() && given.get(at) instanceof String ? (String) given.get(at++) : "";
            lines(x, y, Style.of(args, format).stepping(steps), args.get("label"));
        }
    }

    private static void lines(@Nullable Tensor x, Tensor y, Style style, Object labels) {
        Figure figure = Figures.open();
        List<Tensor> ys = Columns.series(y);
        List<Tensor> xs = x == null ? List.of() : Columns.series(x);
        if (xs.size() > 1 && ys.size() > 1 && xs.size() != ys.size()) {
            throw VALUE_ERROR.of(
                    "x has %d series but y has %d; give one x for each, or one for all", xs.size(), ys.size());
        }
        int count = ys.isEmpty() ? 0 : Math.max(xs.size(), ys.size());
        for (int i = 0; i < count; i++) {
            double[] heights = figure.y.places(ys.get(i % ys.size()));
            double[] places =
                    xs.isEmpty() ? Columns.tabulate(heights.length, k -> k) : figure.x.places(xs.get(i % xs.size()));
            figure.add(Series.Form.LINE, labelled(style, labels, i, count), Map.of("x", places, "y", heights));
        }
    }

    /** A list of labels has one for each series. */
    static Style labelled(Style style, Object labels, int index, int count) {
        return labels instanceof PySequence each && each.size() == count
                ? style.labelled(Figure.caption(each.get(index)))
                : style;
    }

    static void scatter(Arguments args) {
        Figure figure = Figures.open();
        double[] x = figure.x.places(args.get("x", Columns::tensor));
        Map<String, double[]> columns =
                new HashMap<>(Map.of("x", x, "y", figure.y.places(args.get("y", Columns::tensor))));
        if (!args.isNone("s")) {
            columns.put("size", Columns.each(args, "s", x.length));
        }
        if (!args.isNone("c") && !(args.get("c") instanceof String)) {
            columns.put("shade", Columns.each(args, "c", x.length));
        }
        figure.add(Series.Form.POINTS, Style.of(args, ""), columns);
    }

    static void bar(Arguments args) {
        Figure figure = Figures.open();
        double[] x = figure.x.places(args.get("x", Columns::tensor));
        double[] height = Columns.each(args, "height", x.length);
        double[] width = Columns.each(args, "width", x.length);
        double[] bottom =
                args.isNone("bottom") ? Columns.tabulate(x.length, i -> 0) : Columns.each(args, "bottom", x.length);
        double shift = args.oneOf("align", "center", "edge").equals("center") ? 0.5 : 0;
        figure.add(
                Series.Form.BARS,
                Style.of(args, ""),
                Map.of(
                        "x", Columns.tabulate(x.length, i -> x[i] - shift * width[i]),
                        "x2", Columns.tabulate(x.length, i -> x[i] + (1 - shift) * width[i]),
                        "y", Columns.tabulate(x.length, i -> bottom[i] + height[i]),
                        "y2", bottom));
    }

    static void fillBetween(Arguments args) {
        Figure figure = Figures.open();
        double[] x = figure.x.places(args.get("x", Columns::tensor));
        double[] upper = Columns.each(args, "y1", x.length);
        double[] wanted = args.isNone("where") ? null : Columns.each(args, "where", x.length);
        double[] y = wanted == null ? upper : Columns.tabulate(x.length, i -> wanted[i] != 0 ? upper[i] : Double.NaN);
        Style style = Style.of(args, "").stepping(args.isNone("step") ? "" : args.oneOf("step", "pre", "post", "mid"));
        figure.add(Series.Form.AREA, style, Map.of("x", x, "y", y, "y2", Columns.each(args, "y2", x.length)));
    }

    static void rule(Arguments args, Series.Form form) {
        boolean vertical = form == Series.Form.VERTICAL;
        double[] at = Columns.each(args, vertical ? "x" : "y", 1);
        double[] none = {Double.NaN};
        Figures.open().add(form, Style.of(args, ""), Map.of("x", vertical ? at : none, "y", vertical ? none : at));
    }
}
