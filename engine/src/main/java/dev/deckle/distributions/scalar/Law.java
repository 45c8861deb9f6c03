package dev.deckle.distributions.scalar;

import static dev.deckle.tensor.DType.FLOAT32;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.ops.kernel.Lanes;
import dev.deckle.special.Draws;
import dev.deckle.special.Inversion;
import dev.deckle.special.Tail;
import dev.deckle.tensor.DType;
import org.jspecify.annotations.Nullable;

/**
 * One scalar distribution, in doubles. A family writes the protected methods, which are asked only about points within
 * the support; the others answer for any number.
 */
public abstract class Law implements Inversion.Curve {

    private final double low;
    private final double high;

    protected Law(double low, double high) {
        this.low = low;
        this.high = high;
    }

    @Override
    public final double low() {
        return low;
    }

    @Override
    public final double high() {
        return high;
    }

    /** At a finite point from {@code low} to {@code high}; at those two it is the limit. */
    @Override
    public abstract double logDensity(double x);

    /** At a point strictly between the ends. */
    @Override
    public abstract double tail(double x, Tail tail);

    /** The quantile of a probability strictly between 0 and 1. */
    protected abstract double invert(double p);

    protected double draw(Draws draws) {
        return invert(draws.uniform());
    }

    boolean supports(double x) {
        return x >= low && x <= high && Math.abs(x) < POSITIVE_INFINITY;
    }

    public final double logProb(double x) {
        if (supports(x)) {
            return logDensity(x);
        }
        return Double.isNaN(x) ? x : NEGATIVE_INFINITY;
    }

    public double prob(double x) {
        return Math.exp(logProb(x));
    }

    public double cumulative(double x, Tail tail) {
        if (x > low && x < high) {
            return tail(x, tail);
        }
        return x <= low ? tail.ofLower(0) : x >= high ? tail.ofUpper(0) : x;
    }

    /** {@code dtype} is the one in which the probability was given. */
    public double quantile(double p, DType dtype) {
        if (p > 0 && p < 1) {
            return Math.min(high, Math.max(low, invert(p)));
        }
        return p == 0 ? low : p == 1 ? high : NaN;
    }

    /** A draw that stays off the ends when it is rounded to {@code dtype}, since the density there may be infinite. */
    double sample(Draws draws, DType dtype) {
        double x = draw(draws);
        if (dtype == FLOAT32) {
            float rounded = (float) x;
            return rounded > low && rounded < high
                    ? rounded
                    : rounded >= high ? Math.nextDown((float) high) : Math.nextUp((float) low);
        }
        return x > low && x < high ? x : x >= high ? Math.nextDown(high) : Math.nextUp(low);
    }

    /** {@link #logProb} of the first {@code count} points. A family overrides it where whole blocks are faster. */
    protected void logProbs(double[] points, double[] results, int count) {
        for (int i = 0; i < count; i++) {
            results[i] = logProb(points[i]);
        }
    }

    /** As {@link #logProbs}, for {@link #cumulative}. */
    protected void cumulatives(double[] points, Tail tail, double[] results, int count) {
        for (int i = 0; i < count; i++) {
            results[i] = cumulative(points[i], tail);
        }
    }

    /** As {@link #logProbs}, for {@link #quantile}. */
    protected void quantiles(double[] probabilities, DType dtype, double[] results, int count) {
        for (int i = 0; i < count; i++) {
            results[i] = quantile(probabilities[i], dtype);
        }
    }

    /** A way for one thread to compute log densities in float32, for a law whose terms are too small to cancel. */
    protected Lanes.@Nullable FloatBlock floatLogProbs() {
        return null;
    }
}
