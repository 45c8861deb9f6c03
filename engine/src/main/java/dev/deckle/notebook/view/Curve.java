package dev.deckle.notebook.view;

import dev.deckle.distributions.Distribution;
import dev.deckle.runtime.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One scalar distribution, tabulated. A function that it lacks is null.
 *
 * @param range the stretch to show; {@code x} goes on well beyond it, more coarsely
 * @param peak the height to show, which a pole passes
 * @param poles where the density has no bound
 */
record Curve(
        String label,
        boolean discrete,
        List<Double> range,
        List<Double> x,
        @Nullable List<Double> density,
        @Nullable List<Double> cdf,
        @Nullable List<Double> survival,
        double peak,
        List<Double> poles,
        Bars bars,
        List<Part> components) {
    private static final int POINTS = 200;
    private static final int MASS_POINTS = 120;
    private static final int TAIL_POINTS = 24;
    private static final int BINS = 48;
    private static final int MAX_COMPONENTS = 6;
    private static final int MOST_SORTED = 20_000;
    private static final int DIGITS = 6;

    /** A histogram on the density's scale, of {@code count} draws or observations. */
    record Bars(boolean observed, int count, double start, double step, List<Double> heights) {}

    /** A mixture's component, with its density scaled by its weight. */
    record Part(double weight, List<Double> density) {}

    /**
     * @param probe null when only the draws are known
     * @param data the user's own, shown in place of the draws
     * @param points more places at which to tabulate it
     */
    static Curve of(
            String label,
            @Nullable Probe probe,
            boolean discrete,
            double[] draws,
            double @Nullable [] data,
            List<Double> points) {
        List<Probe.Component> components = probe == null ? List.of() : probe.components(MAX_COMPONENTS);
        Reach reach = Reach.of(probe, draws);
        for (Probe.Component component : components) {
            if (component.weight() > 0.001) {
                reach = reach.including(
                        Reach.of(component.probe(), component.probe().draws(200)));
            }
        }
        if (data != null && Arrays.stream(data).anyMatch(Double::isFinite)) {
            reach = reach.including(Reach.of(null, Reach.spaced(data, 1, MOST_SORTED)));
        }
        double[] x = distinct(Reach.finiteInOrder(DoubleStream.concat(
                        discrete ? integers(reach) : reals(reach),
                        points.stream().mapToDouble(point -> point))
                .toArray()));
        double[] density = probe == null ? null : probe.at(x, Distribution::prob);
        Bars drawn = bars(draws, false, reach, discrete);
        Bars bars = data == null ? drawn : bars(data, true, reach, discrete);
        double tallest = tallest(bars);
        double peak = density == null ? tallest : peak(density, discrete, tallest(drawn));
        double margin = discrete ? Math.max(0.7, reach.width() / 40) : reach.width() / 40;
        return new Curve(
                label,
                discrete,
                List.of(reach.from() - margin, reach.to() + margin),
                Ticks.rounded(x, 14),
                rounded(density),
                probe == null ? null : rounded(probe.at(x, Distribution::cdf)),
                probe == null ? null : rounded(probe.at(x, Distribution::survivalFunction)),
                data == null ? peak : Math.max(peak, tallest),
                IntStream.range(0, x.length)
                        .filter(i -> density != null && density[i] == Double.POSITIVE_INFINITY)
                        .mapToObj(i -> x[i])
                        .toList(),
                bars,
                parts(components, x));
    }

    /** Each of some numbers in order once, and zero with no sign. */
    private static double[] distinct(double[] sorted) {
        int kept = 0;
        for (double value : sorted) {
            if (kept == 0 || value != sorted[kept - 1]) {
                sorted[kept++] = value + 0.0;
            }
        }
        return Arrays.copyOf(sorted, kept);
    }

    private static double tallest(Bars bars) {
        return Collections.max(bars.heights());
    }

    private static @Nullable List<Double> rounded(double @Nullable [] values) {
        return values == null ? null : Ticks.rounded(values, DIGITS);
    }

    /** An even grid of round numbers, closer around each landmark, where an edge or a narrow peak may be. */
    private static DoubleStream reals(Reach reach) {
        double step = Ticks.stepAtLeast(reach.width() / POINTS / 1.5);
        DoubleStream near = reach.landmarks().stream()
                .flatMapToDouble(at -> DoubleStream.of(
                        at,
                        nearby(at, -step / 64),
                        nearby(at, step / 64),
                        nearby(at, -step / 3),
                        nearby(at, step / 3)));
        return DoubleStream.concat(DoubleStream.concat(grid(reach, step), near), tails(reach, step));
    }

    private static double nearby(double at, double offset) {
        return Ticks.rounded(at + offset, 7);
    }

    private static DoubleStream integers(Reach reach) {
        double step = Math.max(1, Ticks.stepAtLeast(reach.width() / MASS_POINTS));
        DoubleStream between =
                reach.landmarks().stream().mapToDouble(at -> at).filter(at -> step == 1 || at == reach.from());
        return DoubleStream.concat(
                DoubleStream.concat(grid(reach, step), between),
                tails(reach, step).map(Math::rint));
    }

    private static DoubleStream grid(Reach reach, double step) {
        double first = Math.floor(reach.from() / step) - 1;
        return IntStream.range(0, (int) Math.min(reach.width() / step, 2 * POINTS) + 4)
                .mapToDouble(i -> Ticks.rounded((first + i) * step, 14));
    }

    /** The page may hold its axes still while the distribution moves or shrinks, and then shows these. */
    private static DoubleStream tails(Reach reach, double step) {
        double low = Math.floor(reach.from() / step) - 1;
        double high = Math.ceil(reach.to() / step) + 1;
        return IntStream.rangeClosed(1, TAIL_POINTS)
                .mapToDouble(i -> Math.max(i, Math.rint(Math.pow(1.4, i))))
                .flatMap(steps -> DoubleStream.of(low - steps, high + steps))
                .map(steps -> Ticks.rounded(steps * step, 14));
    }

    /** Beside a pole the density says little, so the height comes from how draws pile up. */
    private static double peak(double[] density, boolean discrete, double piled) {
        double highest = Arrays.stream(density)
                .filter(value -> !Double.isNaN(value))
                .max()
                .orElse(0);
        return discrete || highest <= 4 * piled ? highest : piled;
    }

    private static Bars bars(double[] values, boolean observed, Reach reach, boolean discrete) {
        int wanted = discrete ? MASS_POINTS : (int) Math.min(BINS, Math.max(8, 2.5 * Math.sqrt(values.length)));
        double step = Math.max(Ticks.stepAtLeast(reach.width() / wanted / (discrete ? 1 : 1.4)), discrete ? 1 : 0);
        double first = Math.floor(reach.from() / step);
        double[] heights = new double[(int) Math.min(reach.to() / step - first, 2 * MASS_POINTS) + 1];
        int count = 0;
        for (double value : values) {
            // Recorded data often lie on round numbers, which a float32 may miss by a hair.
            double bin = value / step - first + 1e-4;
            if (bin >= 0 && bin < heights.length) {
                heights[(int) bin]++;
            }
            count += Double.isNaN(value) ? 0 : 1;
        }
        Budget.current().poll(values.length);
        double area = Math.max(count, 1) * step;
        Arrays.setAll(heights, bin -> heights[bin] / area);
        return new Bars(observed, count, first * step - (discrete ? 0.5 : 0), step, Ticks.rounded(heights, 4));
    }

    private static List<Part> parts(List<Probe.Component> components, double[] x) {
        List<Part> parts = new ArrayList<>();
        for (Probe.Component component : components) {
            double[] density = component.probe().at(x, Distribution::prob);
            if (density != null) {
                Arrays.setAll(density, i -> density[i] * component.weight());
                parts.add(new Part(component.weight(), Ticks.rounded(density, 3)));
            }
        }
        return parts;
    }
}
