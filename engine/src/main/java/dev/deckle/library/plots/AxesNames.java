package dev.deckle.library.plots;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.collect.Lists;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Context;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyTuple;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** {@code plt.subplots} and {@code plt.subplot}. Each set of axes is a figure of its own, and their methods are the calls of {@code plt}. */
final class AxesNames {
    private static final String ONE = PlotNames.IMPORT + "fig, ax = plt.subplots()\n";
    private static final String MANY = PlotNames.IMPORT + "fig, axes = plt.subplots(2, 2)\n";

    private AxesNames() {}

    /** Names a figure but holds none, so that no cell can change what another has drawn. */
    static final class Axes {
        final double aspect;
        final ScaleName x;
        final ScaleName y;

        Axes(double aspect, ScaleName x, ScaleName y) {
            this.aspect = aspect;
            this.x = x;
            this.y = y;
        }
    }

    /** Axes with the same one share a scale. */
    static final class ScaleName {}

    /** Axes, or rows of them. */
    private record Grid(PyTuple items) {
        Stream<Object> flat() {
            return items.stream().flatMap(item -> item instanceof Grid row ? row.flat() : Stream.of(item));
        }

        Object item(Object key) {
            Object found = key instanceof PyTuple path && path.size() == 2
                    ? Py.getItem(Py.getItem(items, path.get(0)), path.get(1))
                    : Py.getItem(items, key);
            return found instanceof PyTuple some ? new Grid(some) : found;
        }
    }

    private record Sheet() {}

    static void declare(Names names) {
        names.function("plt.subplots(nrows=1, ncols=1, *, sharex=False, sharey=False, figsize=None, **kwargs)")
                .help(
                        "A figure and its axes, which are drawn one below another; 'all', each 'row' or each 'col' may share a scale.")
                .example(ONE + "ax.plot([1, 4, 2])")
                .body(AxesNames::subplots);
        names.function("plt.subplot(nrows, ncols=None, index=None, /)")
                .help("Draws from now on at one place of a grid, counted from 1; 121 stands for 1, 2, 1.")
                .example(PlotNames.IMPORT + "plt.subplot(2, 1, 1)\nplt.plot([1, 4, 2])")
                .body(AxesNames::subplot);
        names.function("plt.gca()")
                .help("The axes that plt draws on now.")
                .example(PlotNames.IMPORT + "plt.plot([1, 4, 2])\nplt.gca().set_title('Rain')")
                .body(args -> Figures.current().result(Figures.openAxes()));
        names.function("plt.gcf()")
                .help("The figure that plt draws on now.")
                .example(PlotNames.IMPORT + "plt.gcf().add_subplot().plot([1, 4, 2])")
                .body(args -> sheet());
        var sheet = names.type("plt.Figure", Sheet.class).hidden().named("Figure");
        for (String example : List.of("tight_layout()", "show()", "gca()", "colorbar()")) {
            String name = example.replace("()", "");
            sheet.method(name + "(*args, **kwargs)")
                    .help("The same as plt." + name + ".")
                    .example(ONE + "ax.imshow([[1, 2]])\nfig." + example)
                    .body((self, args) -> call(name, args.rest(), args.keywords()));
        }
        sheet.method("add_subplot(*args)")
                .help("As plt.subplot; with no place, the whole figure.")
                .example(PlotNames.IMPORT + "plt.figure().add_subplot(1, 2, 1).plot([1, 4, 2])")
                .body((self, args) -> call(args.rest().isEmpty() ? "gca" : "subplot", args.rest(), Map.of()));
        var axes = names.type("plt.Axes", Axes.class)
                .help("One set of axes to draw on.")
                .example(ONE + "ax.plot([1, 4, 2])");
        List.of(
                        "plot([1, 2])",
                        "step([1, 2])",
                        "scatter([1], [2])",
                        "bar([1], [2])",
                        "barh([1], [2])",
                        "errorbar([1], [2], 0.5)",
                        "imshow([[1, 2]])",
                        "vlines([1], 0, 2)",
                        "hlines([1], 0, 2)",
                        "semilogx([1, 10], [1, 2])",
                        "semilogy([1, 10])",
                        "loglog([1, 10], [1, 100])",
                        "set_xticks([0, 1])",
                        "set_yticks([0, 1])",
                        "hist([1, 2])",
                        "fill_between([0, 1], [1, 2])",
                        "axvline(1)",
                        "axhline(1)",
                        "legend()",
                        "grid(True)",
                        "axis('off')",
                        "set_title('Rain')",
                        "set_xlabel('day')",
                        "set_ylabel('mm')",
                        "set_xlim(0, 1)",
                        "set_ylim(0, 1)",
                        "set_xscale('log')",
                        "set_yscale('log')")
                .forEach(example -> delegate(axes, example));
        for (String axis : List.of("x", "y")) {
            axes.method("set_" + axis + "ticklabels(labels, **kwargs)")
                    .help("Labels the ticks that set_" + axis + "ticks has placed.")
                    .example(ONE + "ax.set_%1$sticks([0, 1])\nax.set_%1$sticklabels(['no', 'yes'])".formatted(axis))
                    .body((self, args) -> Figures.on(
                            self, () -> call(axis + "ticks", List.of(NONE, args.get("labels")), args.keywords())));
        }
        axes.method("set(**kwargs)")
                .help("Calls set_title for title=, set_xlim for xlim=, and so on.")
                .example(ONE + "ax.set(title='Rain', xlabel='day', ylim=(0, 5))")
                .action((self, args) ->
                        args.keywords().forEach((name, value) -> Py.call(Py.getAttribute(self, "set_" + name), value)));
        declareGrid(names);
    }

    static Object sheet() {
        return Figures.current().result(new Sheet());
    }

    private static Object call(String function, List<?> positional, Map<?, ?> keywords) {
        return Py.call(
                Context.current()
                        .registry()
                        .find("plt." + function)
                        .orElseThrow()
                        .value(),
                positional,
                keywords);
    }

    private static void delegate(TypeDeclaration<Axes> type, String example) {
        String method = example.substring(0, example.indexOf('('));
        String function = method.replace("set_", "");
        type.method(method + "(*args, **kwargs)")
                .help("As plt." + function + ", on these axes.")
                .example(ONE + "ax." + example)
                .body((self, args) -> Figures.on(self, () -> call(function, args.rest(), args.keywords())));
    }

    private static void declareGrid(Names names) {
        var grid = names.type("AxesGrid", Grid.class)
                .hidden()
                .named("ndarray")
                .length(self -> self.items.size())
                .pyIterator(self -> self.items.pyIterator())
                .getItem(Grid::item);
        grid.property("flat")
                .help("Its axes, row by row.")
                .example(MANY + "len(axes.flat)")
                .get(self -> PyList.from(self.flat().toList()));
        grid.method("flatten()")
                .alias("ravel")
                .help("Its axes, row by row.")
                .example(MANY + "len(axes.flatten())")
                .body((self, args) -> PyList.from(self.flat().toList()));
    }

    private static Object subplots(Arguments args) {
        Finish.SHEET.passOver(args);
        int rows = args.asInt("nrows");
        int columns = args.asInt("ncols");
        if (rows < 1 || columns < 1 || (long) rows * columns > Figures.MAX_FIGURES) {
            throw VALUE_ERROR.of(
                    "%d by %d axes were asked for, but there must be from 1 to %d", rows, columns, Figures.MAX_FIGURES);
        }
        // Each keeps its share of the height, and takes the whole width.
        double aspect = (args.isNone("figsize") ? Figure.USUAL_ASPECT : PlotNames.aspect(args)) / rows;
        IntFunction<ScaleName> x = sharing(args, "sharex", columns);
        IntFunction<ScaleName> y = sharing(args, "sharey", columns);
        List<Object> all = new ArrayList<>();
        for (int place = 0; place < rows * columns; place++) {
            Axes axes = new Axes(aspect, x.apply(place), y.apply(place));
            Figures.select(axes);
            all.add(axes);
        }
        return PyTuple.of(
                new Sheet(),
                squeezed(Lists.partition(all, columns).stream()
                        .map(AxesNames::squeezed)
                        .toList()));
    }

    private static Object subplot(Arguments args) {
        int first = args.asInt("nrows");
        List<Integer> place = args.isNone("ncols")
                ? List.of(first / 100, first / 10 % 10, first % 10)
                : List.of(first, args.asInt("ncols"), args.asInt("index"));
        if (Collections.min(place) < 1 || place.get(2) > (long) place.get(0) * place.get(1)) {
            throw VALUE_ERROR.of(
                    "a grid of %d by %d has no place %d; they are counted from 1",
                    place.get(0), place.get(1), place.get(2));
        }
        return Figures.current()
                .result(Figures.select(
                        place, () -> new Axes(Figure.USUAL_ASPECT / place.get(0), new ScaleName(), new ScaleName())));
    }

    /** The scale of each place in the grid, counted row by row. */
    private static IntFunction<ScaleName> sharing(Arguments args, String name, int columns) {
        String among = args.get(name) instanceof String
                ? args.oneOf(name, "none", "all", "row", "col")
                : args.asBoolean(name) ? "all" : "none";
        Map<Integer, ScaleName> scales = new HashMap<>();
        return place -> scales.computeIfAbsent(
                switch (among) {
                    case "all" -> 0;
                    case "row" -> place / columns;
                    case "col" -> place % columns;
                    default -> place;
                },
                group -> new ScaleName());
    }

    private static Object squeezed(List<Object> items) {
        return items.size() == 1 ? items.get(0) : new Grid(PyTuple.from(items));
    }
}
