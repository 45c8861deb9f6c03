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

    /** A family overrides it where a loop of its own is much faster. */
    protected void drawEach(Draws draws, double[] results, int count) {
        for (int i = 0; i < count; i++) {
            results[i] = draw(draws);
        }
    }

    /** Moves the draws that would round onto an end in {@code dtype} off it, since the density there may be infinite. */
    void keepInside(double[] draws, int from, int to, DType dtype) {
        double least = dtype == FLOAT32 ? Math.nextUp((float) low) : Math.nextUp(low);
        double most = dtype == FLOAT32 ? Math.nextDown((float) high) : Math.nextDown(high);
        for (int i = from; i < to; i++) {
            if (!(draws[i] >= least && draws[i] <= most)) {
                draws[i] = draws[i] > most ? most : least;
            }
        }
    }

    /** The quickest way to answer a question at {@code count} of these points. */
    protected Answers answers(Question question, Buffer points, int count) {
        boolean smooth = question instanceof Question.OfDensity
                || question instanceof Question.OfTail
                || question instanceof Question.OfQuantile;
        return count >= Tabulated.MANY && smooth && isCostly(question)
                ? new Tabulated(this, question, points, count)
                : x -> question.at(this, x);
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
