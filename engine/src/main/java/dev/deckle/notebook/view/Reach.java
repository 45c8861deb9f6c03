package dev.deckle.notebook.view;

import dev.deckle.distributions.Distribution;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stretch of values over which a distribution is worth drawing: nearly all of its probability, unless a heavy tail
 * would then squeeze the rest into a sliver.
 *
 * @param landmarks quantiles, and the ends of the support where they are finite
 */
record Reach(double from, double to, List<Double> landmarks) {
    private static final double[] LEVELS = {0, 0.0005, 0.1, 0.25, 0.5, 0.75, 0.9, 0.9995, 1};
    private static final double QUARTILE_RANGES = 5;
    /** A support that ends within this share of the width is shown to its end. */
    private static final double NEAR = 0.35;

    /** @param draws they stand in for a quantile function that is missing */
    static Reach of(@Nullable Probe probe, double[] draws) {
        double[] exact = probe == null ? null : probe.at(LEVELS, Distribution::quantile);
        double[] q = exact != null && Double.isFinite(exact[2] - exact[6]) ? exact : quantiles(finiteInOrder(draws));
        double spread = QUARTILE_RANGES * (q[5] - q[3]);
        double from = spread > 0 ? Math.min(Math.max(q[1], q[4] - spread), q[2]) : q[1];
        double to = spread > 0 ? Math.max(Math.min(q[7], q[4] + spread), q[6]) : q[7];
        double near = NEAR * (to - from);
        return new Reach(
                from - q[0] <= near ? q[0] : from,
                q[8] - to <= near ? q[8] : to,
                Arrays.stream(q).filter(Double::isFinite).boxed().toList());
    }

    private static double[] quantiles(double[] sorted) {
        return Arrays.stream(LEVELS)
                .map(level -> sorted.length == 0 ? 0 : sorted[(int) Math.round(level * (sorted.length - 1))])
                .toArray();
    }

    Reach including(Reach other) {
        List<Double> both =
                Stream.concat(landmarks.stream(), other.landmarks.stream()).toList();
        return new Reach(Math.min(from, other.from), Math.max(to, other.to), both);
    }

    /** Never 0, so that a single point gets some room. */
    double width() {
        return to > from ? to - from : Math.max(Math.abs(from) * 1e-3, 1);
    }

    /** At most {@code most} events of {@code size} values, from all along the data, which may be in order. */
    static double[] spaced(double[] events, int size, int most) {
        long count = events.length / size;
        int kept = (int) Math.min(count, most);
        return IntStream.range(0, kept * size)
                .mapToDouble(i -> events[(int) (i / size * count / kept) * size + i % size])
                .toArray();
    }

    static double[] finiteInOrder(double[] values) {
        return Arrays.stream(values).filter(Double::isFinite).sorted().toArray();
    }
}
