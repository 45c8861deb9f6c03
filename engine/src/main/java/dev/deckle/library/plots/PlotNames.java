package dev.deckle.library.plots;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.RUNTIME_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.collect.Lists;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.FunctionDeclaration;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.None;
import dev.deckle.interpreter.value.PySequence;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Declares {@code plt}. */
public final class PlotNames {
    static final String IMPORT = "import matplotlib.pyplot as plt\n";

    /** In the order of Matplotlib's codes for them. */
    private static final List<String> LEGEND_PLACES = List.of(
            "best",
            "upper right",
            "upper left",
            "lower left",
            "lower right",
            "right",
            "center left",
            "center right",
            "lower center",
            "upper center",
            "center");

    private PlotNames() {}

    public static void declare(Names names) {
        drawing(names);
        figures(names);
        axis(names, "x", Figure::x, (figure, text) -> figure.xLabel = text, "left", "right");
        axis(names, "y", Figure::y, (figure, text) -> figure.yLabel = text, "bottom", "top");
        AxesNames.declare(names);
    }

    private static void drawing(Names names) {
        names.function("plt.plot(*args, " + Style.PARAMETERS + ")")
                .help("Draws y against x as a line: one for each column of a matrix, or each row of a ragged tensor.")
                .example(IMPORT + "x = tf.linspace(0.0, 6.0, 50)\nplt.plot(x, tf.sin(x), 'o-')")
                .action(args -> Drawing.lines(args, ""));
        names.function("plt.step(*args, where='pre', " + Style.PARAMETERS + ")")
                .help("Draws a line that changes in steps.")
                .example(IMPORT + "plt.step([0, 1, 2, 3], [1, 3, 2, 4], where='post')")
                .action(args -> Drawing.lines(args, args.oneOf("where", "pre", "post", "mid")));
        names.function("plt.scatter(x, y, s=None, "
                        + Style.FILLED.replace("label=None, color=None, c=None", "c=None, *, label=None, color=None")
                        + ")")
                .help("Draws a point at each (x, y), with an area from s and a colour or a shade from c.")
                .example(IMPORT + "plt.scatter([1, 2, 3], [2, 1, 3], s=[20, 80, 180])")
                .action(Drawing::scatter);
        names.function("plt.bar(x, height, width=0.8, bottom=None, *, align='center', " + Style.FILLED + ")")
                .help("Draws a bar at each x, which is a number or a name.")
                .example(IMPORT + "plt.bar(['ash', 'elm', 'oak'], [4, 2, 7])")
                .action(args -> Drawing.bar(args, false));
        names.function("plt.barh(y, width, height=0.8, left=None, *, align='center', " + Style.FILLED + ")")
                .help("Draws a horizontal bar at each y, which is a number or a name.")
                .example(IMPORT + "plt.barh(['ash', 'elm', 'oak'], [4, 2, 7])")
                .action(args -> Drawing.bar(args, true));
        names.function("plt.errorbar(x, y, yerr=None, xerr=None, fmt='', ecolor=None, *, capsize=None, "
                        + Style.PARAMETERS + ")")
                .help("Draws y against x, with a bar through each point for its error.")
                .example(IMPORT + "plt.errorbar([1, 2, 3], [2, 1, 3], yerr=[0.2, 0.5, 0.3], fmt='o', capsize=3)")
                .action(Drawing::errorBars);
        names.function(
                        "plt.imshow(X, cmap=None, *, aspect=None, interpolation=None, alpha=None, vmin=None, vmax=None, origin=None, extent=None)")
                .help("Draws a matrix or ragged rows as shaded squares, or rows by columns by 3 as colours.")
                .example(IMPORT + "plt.imshow(tf.ragged.range([3, 5, 2]))\nplt.colorbar()")
                .action(Image::show);
        strokes(names, "vlines", "x", "y");
        strokes(names, "hlines", "y", "x");
        logarithmic(names, "semilogx", "x");
        logarithmic(names, "semilogy", "y");
        logarithmic(names, "loglog", "x and y");
        names.function("plt.hist(x, bins=None, range=None, density=False, weights=None, cumulative=False, *,"
                        + " histtype='bar', log=False, " + Style.FILLED + ")")
                .help("Draws a histogram, and returns its heights and the edges of its bins.")
                .example(IMPORT + "plt.hist([1, 2, 2, 3, 3, 3, 5], bins=4)")
                .body(Histograms::draw);
        names.function("plt.fill_between(x, y1, y2=0, where=None, *, step=None, " + Style.PARAMETERS + ")")
                .help("Fills the region between two curves.")
                .example(IMPORT + "x = tf.linspace(0.0, 1.0, 30)\nplt.fill_between(x, x, x * x, alpha=0.4)")
                .action(Drawing::fillBetween);
        names.function("plt.axvline(x=0, *, " + Style.PARAMETERS + ")")
                .help("Draws a vertical line across the figure.")
                .example(IMPORT + "plt.plot([1, 4, 2])\nplt.axvline(1, linestyle='--')")
                .action(args -> Drawing.rule(args, Series.Form.VERTICAL));
        names.function("plt.axhline(y=0, *, " + Style.PARAMETERS + ")")
                .help("Draws a horizontal line across the figure.")
                .example(IMPORT + "plt.plot([1, 4, 2])\nplt.axhline(3, linestyle=':')")
                .action(args -> Drawing.rule(args, Series.Form.HORIZONTAL));
    }

    private static void strokes(Names names, String name, String across, String along) {
        names.function("plt.%s(%s, %3$smin, %3$smax, colors=None, linestyles='solid', *, %4$s)"
                        .formatted(name, across, along, Style.PARAMETERS))
                .help("Draws a stroke from %2$smin to %2$smax at each %1$s.".formatted(across, along))
                .example(IMPORT + "plt." + name + "([1, 2, 3], 0, [2, 1, 3])")
                .action(args -> Drawing.strokes(args, across, along));
    }

    private static void logarithmic(Names names, String name, String axes) {
        names.function("plt." + name + "(*args, " + Style.PARAMETERS + ")")
                .help("As plt.plot, with a log scale for " + axes + ".")
                .example(IMPORT + "plt." + name + "([1, 10, 100], [1, 100, 10000])")
                .action(args -> {
                    Drawing.lines(args, "");
                    Figures.open().x.logarithmic |= axes.contains("x");
                    Figures.open().y.logarithmic |= axes.contains("y");
                });
    }

    private static void figures(Names names) {
        names.function("plt.colorbar(mappable=None, *, ax=None, label='')")
                .help("Adds a key to the shades of the latest image or scatter, or of that on the axes ax.")
                .example(IMPORT + "plt.imshow([[1, 2], [3, 4]])\nplt.colorbar(label='mm')")
                .action(PlotNames::colourBar);
        setting(
                        names,
                        "plt.title(label, fontdict=None, loc=None, **kwargs)",
                        "Gives the figure a title.",
                        "plt.title('Growth')")
                .action(args -> {
                    Finish.TEXT.passOver(args, "fontdict", "loc");
                    Figures.open().title = Figure.caption(args.get("label"));
                });
        setting(
                        names,
                        "plt.legend(labels=None, *, loc='best', **kwargs)",
                        "Names each labelled series: below the axes, or inside them where loc says.",
                        "plt.legend(['size'])")
                .action(PlotNames::legend);
        setting(names, "plt.grid(visible=None, **kwargs)", "Shows or hides the grid.", "plt.grid(True)")
                .action(args -> {
                    Finish.GRID.passOver(args);
                    Figures.open().grid = args.isNone("visible")
                            ? !args.keywords().isEmpty() || !Figures.open().grid
                            : args.asBoolean("visible");
                });
        setting(
                        names,
                        "plt.axis(arg)",
                        "Sets [xmin, xmax, ymin, ymax], or takes 'off', 'on', 'equal' or 'auto'.",
                        "plt.axis([0, 4, 0, 5])")
                .action(PlotNames::bothAxes);
        setting(
                        names,
                        "plt.figure(*, figsize=None, **kwargs)",
                        "Starts another figure; figsize gives its proportions.",
                        "plt.figure(figsize=(8, 2))\nplt.plot([2, 1])")
                .body(PlotNames::figure);
        setting(names, "plt.show()", "Ends the figure, so that the next call starts another.", "plt.show()")
                .action(args -> Figures.finish());
        setting(
                        names,
                        "plt.tight_layout(**kwargs)",
                        "Does nothing, since the page always fits a figure's labels.",
                        "plt.tight_layout()")
                .action(Finish.SHEET::passOver);
    }

    private static void axis(
            Names names,
            String name,
            Function<Figure, Scale> of,
            BiConsumer<Figure, String> label,
            String first,
            String last) {
        String call = "plt." + name;
        setting(
                        names,
                        call + "label(" + name + "label, fontdict=None, **kwargs)",
                        "Labels the " + name + " axis.",
                        call + "label('metres')")
                .action(args -> {
                    Finish.TEXT.passOver(args, "fontdict");
                    label.accept(Figures.open(), Figure.caption(args.get(0)));
                });
        setting(
                        names,
                        call + "lim(" + first + "=None, " + last + "=None)",
                        "Sets the ends of the " + name + " axis.",
                        call + "lim(0, 5)")
                .action(args -> {
                    if (args.isNone(first) && args.isNone(last)) {
                        throw NOT_SUPPORTED.of(
                                "the page chooses an axis's ends, so code cannot read them; give %s and %s",
                                first, last);
                    }
                    List<Object> ends = args.get(first) instanceof PySequence pair
                            ? pair
                            : List.of(args.get(first), args.get(last));
                    limit(of.apply(Figures.open()), ends);
                });
        setting(
                        names,
                        call + "ticks(ticks=None, labels=None, *, rotation=None, ha=None, **kwargs)",
                        "Sets the places and labels of the " + name + " axis's ticks.",
                        call + "ticks([1, 2, 3], ['low', 'mid', 'high'])")
                .action(args -> TickLabels.set(of.apply(Figures.open()), name.equals("x"), args));
        setting(names, call + "scale(value)", "Makes the " + name + " axis 'linear' or 'log'.", call + "scale('log')")
                .action(args -> of.apply(Figures.open()).logarithmic =
                        args.oneOf("value", "linear", "log").equals("log"));
    }

    private static FunctionDeclaration setting(Names names, String signature, String help, String example) {
        return names.function(signature).help(help).example(IMPORT + "plt.plot([1, 2, 3], [1, 4, 2])\n" + example);
    }

    private static void limit(Scale axis, List<Object> ends) {
        if (ends.size() != 2) {
            throw VALUE_ERROR.of("an axis has two ends, but %d were given", ends.size());
        }
        axis.from = end(ends.get(0), axis.from);
        axis.to = end(ends.get(1), axis.to);
    }

    private static double end(Object given, double otherwise) {
        if (given != None.NONE && !Double.isFinite(Py.toDouble(given))) {
            throw VALUE_ERROR.of("an axis cannot end at %s; give a finite number, or None", Py.brief(given));
        }
        return given == None.NONE ? otherwise : Py.toDouble(given);
    }

    private static void colourBar(Arguments args) {
        List<Figure> candidates = args.get("ax") instanceof AxesNames.Axes axes
                ? List.of((Figure) Figures.on(axes, Figures::open))
                : Lists.reverse(Figures.current().drawn());
        Figure shaded = candidates.stream()
                .filter(Figure::isShaded)
                .findFirst()
                .orElseThrow(() -> RUNTIME_ERROR.of(
                        "there are no shades to explain; first call imshow, or scatter with numbers for c"));
        shaded.colourBar = Figure.caption(args.get("label"));
    }

    private static void legend(Arguments args) {
        Finish.LEGEND.passOver(args);
        Figure figure = Figures.open();
        // Beside an anchor, loc names a corner of the legend and not a place in the axes.
        boolean anchored = args.keywords().getOrDefault("bbox_to_anchor", None.NONE) != None.NONE;
        figure.legend = anchored ? "best" : legendPlace(args);
        List<Object> labels = args.isNone("labels") ? List.of() : args.asList("labels");
        for (int i = 0; i < Math.min(labels.size(), figure.series.size()); i++) {
            Series series = figure.series.get(i);
            figure.series.set(
                    i,
                    new Series(
                            series.form(), series.style().labelled(Figure.caption(labels.get(i))), series.columns()));
        }
    }

    private static String legendPlace(Arguments args) {
        if (args.get("loc") instanceof PySequence) {
            throw NOT_SUPPORTED.of(
                    "a legend at coordinates is not built in Deckle; name a place, such as 'upper left'");
        } else if (args.get("loc") instanceof Long code && code >= 0 && code < LEGEND_PLACES.size()) {
            return LEGEND_PLACES.get(code.intValue());
        }
        return args.isNone("loc") ? "best" : args.oneOf("loc", LEGEND_PLACES.toArray(String[]::new));
    }

    private static void bothAxes(Arguments args) {
        Figure figure = Figures.open();
        if (args.get("arg") instanceof Boolean shown) {
            figure.axesShown = shown;
        } else if (args.get("arg") instanceof String) {
            switch (args.oneOf("arg", "on", "off", "equal", "scaled", "square", "auto", "tight")) {
                case "on" -> figure.axesShown = true;
                case "off" -> figure.axesShown = false;
                case "auto", "tight" -> figure.equalScales = false;
                default -> figure.equalScales = true;
            }
        } else {
            List<Object> ends = args.asList("arg");
            if (ends.size() != 4) {
                throw args.mismatch("arg", "[xmin, xmax, ymin, ymax]");
            }
            limit(figure.x, ends.subList(0, 2));
            limit(figure.y, ends.subList(2, 4));
        }
    }

    private static Object figure(Arguments args) {
        Finish.SHEET.passOver(args);
        Figures.finish();
        if (!args.isNone("figsize")) {
            Figures.open().aspect = aspect(args);
        }
        return AxesNames.sheet();
    }

    static double aspect(Arguments args) {
        double[] size = Columns.each(args, "figsize", 2);
        if (!(size[0] > 0 && size[1] > 0 && Double.isFinite(size[0] + size[1]))) {
            throw args.mismatch("figsize", "a positive width and height");
        }
        return size[1] / size[0];
    }
}
