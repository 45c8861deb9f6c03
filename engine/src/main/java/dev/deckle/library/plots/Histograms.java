package dev.deckle.library.plots;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.value.None;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code plt.hist}, with NumPy's bins: each holds its lower edge, and the last its upper edge too. */
final class Histograms {
    private static final int MAX_BINS = 10_000;

    private Histograms() {}

    static Object draw(Arguments args) {
        List<double[]> sets = sets(args, "x");
        List<double[]> weights = args.isNone("weights") ? null : sets(args, "weights");
        if (weights != null && !lengths(weights).equals(lengths(sets))) {
            throw VALUE_ERROR.of(
                    "weights has %s values but x has %s; give one for each", lengths(weights), lengths(sets));
        }
        double[] edges = edges(args, sets);
        int bins = edges.length - 1;
        String type = args.oneOf("histtype", "bar", "step", "stepfilled");
        int direction = (int) Math.signum(args.isNone("cumulative") ? 0 : args.asDouble("cumulative"));
        double[] all = Buffer.allocate(DType.FLOAT64, sets.size() * bins).doubles();
        for (int i = 0; i < sets.size(); i++) {
            double[] heights = counts(sets.get(i), weights == null ? null : weights.get(i), edges);
            scale(heights, edges, args.asBoolean("density"), direction);
            System.arraycopy(heights, 0, all, i * bins, bins);
            Style style = Drawing.labelled(Style.of(args, ""), args.get("label"), i, sets.size());
            if (type.equals("step")) {
                outline(style, edges, heights);
            } else {
                bars(style, edges, heights, type.equals("bar") ? i : 0, type.equals("bar") ? sets.size() : 1);
            }
        }
        Figures.open().y.logarithmic |= args.asBoolean("log");
        Shape shape = sets.size() == 1 ? Shape.of(bins) : Shape.of(sets.size(), bins);
        return Figures.current()
                .result(PyTuple.of(
                        new NumpyArray(Tensor.of(shape, Buffer.wrap(all))),
                        new NumpyArray(Tensor.vector(edges)),
                        None.NONE));
    }

    /** As in Matplotlib, a list of lists has a set in each item, but a matrix has one in each column. */
    private static List<double[]> sets(Arguments args, String name) {
        return args.get(name, value -> {
            boolean nested = value instanceof List<?> items
                    && !items.isEmpty()
                    && Columns.tensor(items.get(0)).rank() > 0;
            List<Tensor> sets = nested
                    ? Py.items(value).stream().map(Columns::tensor).toList()
                    : Columns.series(Columns.tensor(value));
            return sets.stream().map(Columns::numbers).toList();
        });
    }

    private static List<Integer> lengths(List<double[]> sets) {
        return sets.stream().map(set -> set.length).toList();
    }

    private static double[] edges(Arguments args, List<double[]> sets) {
        Object bins = args.isNone("bins") ? (Object) 10L : args.get("bins");
        if (bins instanceof String rule) {
            throw NOT_SUPPORTED.of(
                    "bins=%s is not built in Deckle; give a number of bins, or their edges", Py.brief(rule));
        } else if (Columns.tensor(bins).rank() > 0) {
            double[] edges = Columns.numbers(Columns.tensor(bins));
            checkCount(edges.length - 1L);
            for (int i = 1; i < edges.length; i++) {
                if (!(edges[i] > edges[i - 1])) {
                    throw VALUE_ERROR.of(
                            "bins[%d] = %s is not above bins[%d] = %s; edges must increase",
                            i, edges[i], i - 1, edges[i - 1]);
                }
            }
            return edges;
        }
        int count = checkCount(Py.index(bins));
        double[] range = args.isNone("range") ? extent(sets) : Columns.each(args, "range", 2);
        if (!(range[0] <= range[1] && Double.isFinite(range[1] - range[0]))) {
            throw VALUE_ERROR.of(
                    "the range from %s to %s cannot be cut into bins; give range=(low, high)", range[0], range[1]);
        }
        double margin = range[0] == range[1] ? 0.5 : 0;
        double low = range[0] - margin;
        double high = range[1] + margin;
        return Columns.tabulate(count + 1, i -> i == count ? high : low + i * ((high - low) / count));
    }

    private static int checkCount(long bins) {
        if (bins < 1 || bins > MAX_BINS) {
            throw VALUE_ERROR.of("there would be %d bins, but there must be from 1 to %d", bins, MAX_BINS);
        }
        return (int) bins;
    }

    private static double[] extent(List<double[]> sets) {
        var all = sets.stream()
                .flatMapToDouble(Arrays::stream)
                .filter(Double::isFinite)
                .summaryStatistics();
        return all.getCount() == 0 ? new double[] {0, 1} : new double[] {all.getMin(), all.getMax()};
    }

    private static double[] counts(double[] values, double @Nullable [] weights, double[] edges) {
        int bins = edges.length - 1;
        double[] counts = new double[bins];
        double perUnit = bins / (edges[bins] - edges[0]);
        Budget budget = Budget.current();
        for (int i = 0; i < values.length; i++) {
            double value = values[i];
            if (value >= edges[0] && value <= edges[bins]) {
                // The guess is right for even bins, unless it was rounded across an edge.
                int bin = Math.min((int) ((value - edges[0]) * perUnit), bins - 1);
                if (value < edges[bin] || value >= edges[bin + 1]) {
                    int found = Arrays.binarySearch(edges, value + 0.0);
                    bin = Math.min(found < 0 ? -found - 2 : found, bins - 1);
                }
                counts[bin] += weights == null ? 1 : weights[i];
            }
            budget.poll();
        }
        return counts;
    }

    /** @param direction 1 to accumulate from the left, -1 from the right, and 0 not to */
    private static void scale(double[] heights, double[] edges, boolean density, int direction) {
        double total = density ? Arrays.stream(heights).sum() : 1;
        for (int i = 0; i < heights.length; i++) {
            int bin = direction < 0 ? heights.length - 1 - i : i;
            heights[bin] /= density && direction == 0 ? total * (edges[bin + 1] - edges[bin]) : total;
            heights[bin] += direction != 0 && i > 0 ? heights[bin - direction] : 0;
        }
    }

    /** Several sets stand side by side within each bin. */
    private static void bars(Style style, double[] edges, double[] heights, int slot, int slots) {
        Function<Integer, double[]> side = place -> Columns.tabulate(heights.length, bin -> {
            double share = slots == 1 ? place : 0.1 + 0.8 * place / slots;
            return edges[bin] + share * (edges[bin + 1] - edges[bin]);
        });
        Figures.open()
                .add(
                        Series.Form.BARS,
                        style,
                        Map.of(
                                "x",
                                side.apply(slot),
                                "x2",
                                side.apply(slot + 1),
                                "y",
                                heights,
                                "y2",
                                new double[heights.length]));
    }

    private static void outline(Style style, double[] edges, double[] heights) {
        double[] x = Columns.tabulate(edges.length + 1, i -> edges[Math.max(i - 1, 0)]);
        double[] y = Columns.tabulate(x.length, i -> i == 0 || i > heights.length ? 0 : heights[i - 1]);
        Figures.open().add(Series.Form.LINE, style.stepping("post"), Map.of("x", x, "y", y));
    }
}
