package dev.deckle.distributions.scalar;

import static dev.deckle.tensor.DType.FLOAT64;

import dev.deckle.special.Piecewise;
import dev.deckle.special.Piecewise.Tolerance;
import dev.deckle.tensor.Buffer;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/** The answers of a continuous law at so many points that it is quicker to fit polynomials to a few of them. */
final class Tabulated implements Answers {
    /** From this many points on, the fitting costs under half of what answering each would. */
    static final int MANY = 1 << 14;

    private static final Tolerance RELATIVE = new Tolerance(0x1p-44, 0);

    /** A log density is a sum of terms, whose rounding does not shrink where the sum passes through 0. */
    private static final Tolerance OF_SUM = new Tolerance(0x1p-44, 0x1p-5);

    private static final Tolerance OF_DIFFERENCES = new Tolerance(0x1p-34, 0);

    /** How many of the points are looked at to see how far they reach. */
    private static final int PROBES = 61;

    private final Piecewise table;

    private Tabulated(
            DoubleUnaryOperator exact, double low, double high, Tolerance tolerance, Buffer points, int count) {
        double[] distances = probe(points, low, high);
        double reach = 2 * distances[PROBES - 1];
        // Past the median, each halving has about half the points of the one before. A piece needs 20 to repay its
        // fitting.
        int doublings = Math.getExponent((double) count);
        int halvings =
                Math.min(doublings - 4, doublings - 11 + Math.max(0, Math.getExponent(reach / distances[PROBES / 2])));
        table = new Piecewise(exact, low, high, reach, halvings, tolerance);
    }

    /** The law is to be asked at {@code count} of the points. */
    static Answers of(Law law, Question question, Buffer points, int count) {
        DoubleUnaryOperator exact = x -> Laws.SHARED.ask(law, question, x);
        return question instanceof Question.OfQuantile
                ? new Tabulated(exact, 0, 1, RELATIVE, points, count)
                : overValues(law, exact, question == Question.OfDensity.LOG_PROB ? OF_SUM : RELATIVE, points, count);
    }

    /** A drift that comes from differences. */
    static Answers ofDrift(Law law, Answers drift, Buffer points, int count) {
        return overValues(law, drift::at, OF_DIFFERENCES, points, count);
    }

    /** The detail is at the ends, unless the law is narrow beside its distance from them. */
    private static Answers overValues(
            Law law, DoubleUnaryOperator exact, Tolerance tolerance, Buffer points, int count) {
        double median = law.quantile(0.5, FLOAT64);
        double spread = law.quantile(0.75, FLOAT64) - law.quantile(0.25, FLOAT64);
        boolean narrow = Math.min(median - law.low(), law.high() - median) > 4 * spread;
        return new Tabulated(
                exact, narrow ? median : law.low(), narrow ? median : law.high(), tolerance, points, count);
    }

    /** How far some of the points are from the nearer anchor, in rising order. */
    private static double[] probe(Buffer points, double low, double high) {
        double[] distances = new double[PROBES];
        for (int probe = 0; probe < PROBES; probe++) {
            double x = points.getDouble((int) ((long) probe * points.size() / PROBES));
            double distance = Math.min(Math.abs(x - low), Math.abs(high - x));
            distances[probe] = distance < 0x1p1000 ? distance : 0;
        }
        Arrays.sort(distances);
        return distances;
    }

    @Override
    public double at(double x) {
        return table.applyAsDouble(x);
    }

    @Override
    public void atEach(double[] points, double[] results, int from, int to) {
        table.atEach(points, results, from, to);
    }
}
