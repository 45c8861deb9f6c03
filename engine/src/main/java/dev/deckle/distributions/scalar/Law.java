package dev.deckle.distributions.scalar;

import static dev.deckle.tensor.DType.FLOAT32;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.ops.kernel.Lanes;
import dev.deckle.special.Draws;
import dev.deckle.special.Inversion;
import dev.deckle.special.Tail;
import dev.deckle.tensor.Buffer;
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

    public double logProb(double x) {
        if (supports(x)) {
            return logDensity(x);
        }
        return Double.isNaN(x) ? x : NEGATIVE_INFINITY;
    }

    boolean supports(double x) {
        return x >= low && x <= high && Math.abs(x) < POSITIVE_INFINITY;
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

    /** The next {@code count} results of {@link #draw}, if it has a quicker way to them than one by one. */
    protected boolean drawBlock(Draws draws, double[] results, int count) {
        return false;
    }

    /** Moves a draw that would round onto an end in {@code dtype} off it, since the density there may be infinite. */
    double inside(double x, DType dtype) {
        double rounded = dtype == FLOAT32 ? (float) x : x;
        if (rounded > low && rounded < high) {
            return x;
        } else if (dtype == FLOAT32) {
            return rounded >= high ? Math.nextDown((float) high) : Math.nextUp((float) low);
        }
        return x >= high ? Math.nextDown(high) : Math.nextUp(low);
    }

    /** A quicker way to answer a question at {@code count} of these points than one by one, if there is any. */
    protected @Nullable Answers table(Question question, Buffer points, int count) {
        return count >= Tabulated.MANY && isCostly(question) ? Tabulated.of(this, question, points, count) : null;
    }

    /** The same law, to be asked for logs or for plain numbers, but not both, at so many points. */
    Law remembering(int points) {
        return this;
    }

    /** Whether an answer takes more than plain arithmetic. */
    protected boolean isCostly(Question question) {
        return true;
    }

    /** A way to compute log densities in float32, for a law whose terms are too small to cancel. */
    protected Lanes.@Nullable FloatBlock floatLogProbs() {
        return null;
    }
}
