package dev.deckle.library.plots;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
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

    /** The arguments are the places, the lengths, the thicknesses and where the bars begin. */
    static void bar(Arguments args, boolean lying) {
        Figure figure = Figures.open();
        double[] at = (lying ? figure.y : figure.x).places(args.get(lying ? "y" : "x", Columns::tensor));
        double[] length = Columns.each(args, lying ? "width" : "height", at.length);
        double[] thickness = Columns.each(args, lying ? "height" : "width", at.length);
        String base = lying ? "left" : "bottom";
        double[] start = args.isNone(base) ? Columns.tabulate(at.length, i -> 0) : Columns.each(args, base, at.length);
        double shift = args.oneOf("align", "center", "edge").equals("center") ? 0.5 : 0;
        String across = lying ? "y" : "x";
        String along = lying ? "x" : "y";
        figure.add(
                lying ? Series.Form.LYING_BARS : Series.Form.BARS,
                Style.of(args, ""),
                Map.of(
                        across,
                        Columns.tabulate(at.length, i -> at[i] - shift * thickness[i]),
                        across + "2",
                        Columns.tabulate(at.length, i -> at[i] + (1 - shift) * thickness[i]),
                        along,
                        Columns.tabulate(at.length, i -> start[i] + length[i]),
                        along + "2",
                        start));
    }

    static void errorBars(Arguments args) {
        Figure figure = Figures.open();
        double[] x = figure.x.places(args.get("x", Columns::tensor));
        double[] y = Columns.each(args, "y", x.length);
        double cap = Style.number(args, "capsize", "capsize", 0);
        Map<String, double[]> columns =
                new HashMap<>(Map.of("x", x, "y", y, "cap", Columns.tabulate(x.length, i -> cap)));
        addErrors(columns, "x", x, args);
        addErrors(columns, "y", y, args);
        figure.add(Series.Form.LINE, Style.of(args, args.asString("fmt")), columns);
    }

    /** An error is one size for all, one for each point, or two rows of them: below, then above. */
    private static void addErrors(Map<String, double[]> columns, String axis, double[] centres, Arguments args) {
        String name = axis + "err";
        if (args.isNone(name)) {
            return;
        }
        int count = centres.length;
        Tensor given = args.get(name, Columns::tensor);
        boolean twoSided = given.shape().equals(Shape.of(2, count));
        double[] sizes = twoSided ? Columns.numbers(given) : Columns.each(args, name, count);
        if (Arrays.stream(sizes).anyMatch(size -> size < 0)) {
            throw VALUE_ERROR.of("%s has a negative value, but an error is a distance from its point", name);
        }
        columns.put(axis + "Low", Columns.tabulate(count, i -> centres[i] - sizes[i]));
        columns.put(axis + "High", Columns.tabulate(count, i -> centres[i] + sizes[twoSided ? count + i : i]));
    }

    /** Strokes along one axis at some places on the other, as one line with a gap after each. */
    static void strokes(Arguments args, String across, String along) {
        double[] at = args.get(across, value -> Columns.numbers(Columns.tensor(value)));
        double[] from = Columns.each(args, along + "min", at.length);
        double[] to = Columns.each(args, along + "max", at.length);
        int count = Sizes.checked(3L * at.length);
        Figures.open()
                .add(
                        Series.Form.LINE,
                        Style.of(args, ""),
                        Map.of(
                                across, Columns.tabulate(count, i -> at[i / 3]),
                                along,
                                        Columns.tabulate(
                                                count,
                                                i -> i % 3 == 0 ? from[i / 3] : i % 3 == 1 ? to[i / 3] : Double.NaN)));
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
