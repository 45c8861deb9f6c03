package dev.deckle.notebook.view;

import com.google.common.primitives.Doubles;
import dev.deckle.distributions.Distribution;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A distribution over two dimensions, or over three classes with a fixed total. Those lie in a triangle with corners at
 * (0, 0), (1, 0) and (0.5, 1), one for each class.
 *
 * @param total of the three classes, or null for two free dimensions
 * @param box the least x, the greatest x, and the same for y
 * @param logDensity on a square grid over the box, a row at a time from the least y
 * @param levels the log densities above which lie each of {@code masses} of the probability
 * @param dots draws or the user's data, as x and y in turn
 * @param lattice every outcome, when there are few; there is then no grid
 */
record Plane(
        String label,
        @Nullable Double total,
        List<Double> box,
        List<Double> logDensity,
        List<Double> masses,
        List<Double> levels,
        boolean observed,
        List<Double> dots,
        List<Outcome> lattice,
        List<Centre> components) {
    private static final List<Double> MASSES = List.of(0.99, 0.9, 0.75, 0.5, 0.25);
    private static final int DOTS = 400;
    private static final int MAX_LATTICE_TOTAL = 30;
    private static final int MAX_COMPONENTS = 8;
    /** How close to the triangle's edge the density is taken, since on the edge it may be 0 or infinite. */
    private static final double EDGE = 1e-4;

    record Outcome(List<Integer> counts, double probability) {}

    record Centre(double weight, double x, double y) {}

    /** The sum of every draw's {@code size} values, if they all have one and none is negative. */
    static @Nullable Double totalOf(double[] draws, int size) {
        double total = Arrays.stream(draws, 0, size).sum();
        for (int at = 0; at < draws.length; at += size) {
            if (!(Math.abs(Arrays.stream(draws, at, at + size).sum() - total) <= 1e-4 * total)) {
                return null;
            }
        }
        return total > 0 && Arrays.stream(draws).allMatch(value -> value >= 0)
                ? Ticks.rounded(total, total < 2 ? 4 : 15)
                : null;
    }

    static Plane of(
            String label, Probe probe, @Nullable Double total, double[] draws, double @Nullable [] data, int side) {
        boolean discrete = probe.distribution().isDiscrete();
        int size = total == null ? 2 : 3;
        double[] dots = project(Reach.spaced(data == null ? draws : data, size, DOTS), total);
        List<Centre> centres = centres(probe, total);
        if (discrete && total != null && total <= MAX_LATTICE_TOTAL) {
            List<Double> shown = data == null ? List.of() : Ticks.rounded(dots);
            return new Plane(
                    label,
                    total,
                    List.of(0.0, 1.0, 0.0, 1.0),
                    List.of(),
                    List.of(),
                    List.of(),
                    data != null,
                    shown,
                    lattice(probe, total.intValue()),
                    centres);
        }
        double[] places = Doubles.concat(project(draws, total), data == null ? new double[0] : dots);
        double[] box = Doubles.concat(span(places, 0, total != null), span(places, 1, total != null));
        double[] grid = new double[side * side * size];
        for (int cell = 0; cell < side * side; cell++) {
            int row = cell / side;
            double x = box[0] + (box[1] - box[0]) * (cell % side) / (side - 1);
            double y = box[2] + (box[3] - box[2]) * row / (side - 1);
            System.arraycopy(
                    total == null ? new double[] {x, y} : classes(x, y, total, discrete), 0, grid, cell * size, size);
        }
        double[] atDraws = Reach.finiteInOrder(logDensities(probe, draws));
        List<Double> levels = atDraws.length == 0
                ? List.of()
                : MASSES.stream()
                        .map(mass -> atDraws[(int) ((1 - mass) * atDraws.length)])
                        .toList();
        return new Plane(
                label,
                total,
                Doubles.asList(box),
                Ticks.rounded(logDensities(probe, grid), 5),
                MASSES,
                levels,
                data != null,
                Ticks.rounded(dots),
                List.of(),
                centres);
    }

    private static double[] logDensities(Probe probe, double[] events) {
        Shape event = probe.distribution().eventShape();
        Shape shape = Shape.of(events.length / event.size()).append(event.dims());
        double[] values = probe.at(Tensor.of(shape, Buffer.wrap(events)), Distribution::logProb);
        return values == null ? new double[0] : values;
    }

    private static double[] project(double[] events, @Nullable Double total) {
        if (total == null) {
            return events;
        }
        return IntStream.range(0, events.length / 3)
                .mapToObj(i ->
                        DoubleStream.of((events[3 * i + 1] + events[3 * i + 2] / 2) / total, events[3 * i + 2] / total))
                .flatMapToDouble(pair -> pair)
                .toArray();
    }

    /** The outcome at a place in the triangle, or at the nearest place inside it. */
    private static double[] classes(double x, double y, double total, boolean whole) {
        double[] shares = {Math.max(1 - x - y / 2, EDGE), Math.max(x - y / 2, EDGE), Math.max(y, EDGE)};
        double sum = shares[0] + shares[1] + shares[2];
        Arrays.setAll(shares, k -> shares[k] / sum * total);
        if (whole) {
            double firstTwo = Math.rint(shares[0] + shares[1]);
            return new double[] {Math.rint(shares[0]), firstTwo - Math.rint(shares[0]), total - firstTwo};
        }
        return shares;
    }

    private static double[] span(double[] places, int axis, boolean bounded) {
        double[] values = IntStream.range(0, places.length / 2)
                .mapToDouble(i -> places[2 * i + axis])
                .toArray();
        Reach reach = Reach.of(null, values);
        double from = reach.from() - reach.width() / 10;
        double to = reach.to() + reach.width() / 10;
        return bounded ? new double[] {Math.max(from, 0), Math.min(to, 1)} : new double[] {from, to};
    }

    private static List<Outcome> lattice(Probe probe, int total) {
        List<List<Integer>> outcomes = new ArrayList<>();
        for (int third = 0; third <= total; third++) {
            for (int second = 0; second + third <= total; second++) {
                outcomes.add(List.of(total - second - third, second, third));
            }
        }
        double[] logs = logDensities(
                probe, Doubles.toArray(outcomes.stream().flatMap(List::stream).toList()));
        return IntStream.range(0, logs.length)
                .mapToObj(i -> new Outcome(outcomes.get(i), Ticks.rounded(Math.exp(logs[i]), 5)))
                .toList();
    }

    private static List<Centre> centres(Probe probe, @Nullable Double total) {
        List<Centre> centres = new ArrayList<>();
        for (Probe.Component component : probe.components(MAX_COMPONENTS)) {
            double[] mean = component.probe().statistic(Distribution::mean);
            if (mean != null) {
                double[] place = project(mean, total);
                centres.add(new Centre(component.weight(), place[0], place[1]));
            }
        }
        return centres;
    }
}
