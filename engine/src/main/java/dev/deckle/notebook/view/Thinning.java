package dev.deckle.notebook.view;

import dev.deckle.library.plots.Figure;
import dev.deckle.library.plots.Scale;
import dev.deckle.library.plots.Series;
import dev.deckle.runtime.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Chooses which of a series' points to send, so that its outline and its outliers survive. */
final class Thinning {
    private static final int FINEST_GRID = 256;

    private Thinning() {}

    /** The indices of about {@code most} points, in order. */
    static int[] keep(Series series, Figure figure, int most) {
        double[] x = series.column("x");
        double[] y = series.column("y");
        if (x.length <= most) {
            return IntStream.range(0, x.length).toArray();
        }
        Budget.current().poll(x.length);
        boolean scattered =
                series.form() == Series.Form.POINTS || series.style().dash().isEmpty();
        return scattered ? oneInEachCell(x, y, figure, most) : extremes(x, y, figure.x(), most);
    }

    /** The lowest and highest of each stretch within the axis's limits, and a gap wherever there is one. */
    private static int[] extremes(double[] x, double[] y, Scale axis, int most) {
        int first = 0;
        int last = x.length - 1;
        while (first < last && isOutside(x[first + 1], axis) && isOutside(x[first], axis)) {
            first++;
        }
        while (last > first && isOutside(x[last - 1], axis) && isOutside(x[last], axis)) {
            last--;
        }
        BitSet kept = new BitSet();
        kept.set(first);
        kept.set(last);
        int stretch = (last - first) / (most / 2) + 1;
        for (int from = first; from <= last; from += stretch) {
            int low = from;
            int high = from;
            int gap = from;
            for (int i = from; i <= Math.min(from + stretch - 1, last); i++) {
                low = y[i] < y[low] || Double.isNaN(y[low]) ? i : low;
                high = y[i] > y[high] || Double.isNaN(y[high]) ? i : high;
                gap = Double.isNaN(y[i]) ? i : gap;
            }
            kept.set(low);
            kept.set(high);
            kept.set(Double.isNaN(y[gap]) ? gap : low);
        }
        return kept.stream().toArray();
    }

    private static boolean isOutside(double value, Scale axis) {
        double from = axis.limits().get(0);
        double to = axis.limits().get(1);
        return from > to ? value > from || value < to : value < from || value > to;
    }

    /** An even sample, which shows where points are dense, and one more from each cell of a grid that it missed. */
    private static int[] oneInEachCell(double[] x, double[] y, Figure figure, int most) {
        int side = Math.min(FINEST_GRID, (int) Math.sqrt(most / 2.0));
        IntUnaryOperator column = cells(x, figure.x(), side);
        IntUnaryOperator row = cells(y, figure.y(), side);
        IntPredicate visible = i -> column.applyAsInt(i) >= 0 && row.applyAsInt(i) >= 0;
        long count = IntStream.range(0, x.length).filter(visible).count();
        double share = count <= most ? 1 : most / 2.0 / count;
        SplittableRandom random = new SplittableRandom(0);
        BitSet taken = new BitSet();
        return IntStream.range(0, x.length)
                .filter(visible)
                .filter(i -> {
                    int cell = row.applyAsInt(i) * side + column.applyAsInt(i);
                    boolean wanted = !taken.get(cell) || random.nextDouble() < share;
                    taken.set(cell);
                    return wanted;
                })
                .toArray();
    }

    /** Each point's cell along one axis, or -1 where it is not drawn. */
    private static IntUnaryOperator cells(double[] values, Scale axis, int side) {
        DoubleUnaryOperator place =
                value -> isOutside(value, axis) ? Double.NaN : axis.isLogarithmic() ? Math.log(value) : value;
        var extent = Arrays.stream(values).map(place).filter(Double::isFinite).summaryStatistics();
        double perUnit = side / (extent.getMax() - extent.getMin());
        return i -> {
            double at = place.applyAsDouble(values[i]);
            return Double.isFinite(at) ? Math.min((int) ((at - extent.getMin()) * perUnit), side - 1) : -1;
        };
    }
}
