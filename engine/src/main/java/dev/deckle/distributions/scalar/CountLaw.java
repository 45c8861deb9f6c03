package dev.deckle.distributions.scalar;

import static dev.deckle.tensor.DType.FLOAT32;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.special.Inversion;
import dev.deckle.special.Quadrature;
import dev.deckle.special.Special;
import dev.deckle.special.StandardNormal;
import dev.deckle.special.Tail;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/**
 * A law on the whole numbers from 0 to {@code high}. Its {@link #tail} is asked only at whole numbers below that, and
 * its {@link #logDensity} between them only for the entropy of a law that is too wide to sum.
 */
public abstract class CountLaw extends Law {
    /** A computed cdf this close to a probability, relative to the smaller tail, is taken to equal it. */
    private static final double TIE = 0x1p-48;

    /** A step of the cdf over fewer doubles than this is often hit by chance. */
    private static final int CLEAR_STEP = 1024;

    private static final double NEGLIGIBLE = 1e-40;
    /** The terms at each end of a long sum that are added and not integrated. */
    private static final int END_TERMS = 512;

    protected CountLaw(double high) {
        super(0, high);
    }

    /** Roughly the quantile. */
    protected abstract double guess(double p);

    /** The normal approximation to a quantile, with the first correction for skew. */
    protected static double nearlyNormal(double p, double mean, double variance, double thirdCumulantOverVariance) {
        double z = StandardNormal.quantile(p);
        return mean + z * Math.sqrt(variance) + (z * z - 1) * thirdCumulantOverVariance / 6 + 0.5;
    }

    @Override
    public final double cumulative(double x, Tail tail) {
        if (x >= 0 && x < high()) {
            return tail(Math.floor(x), tail);
        }
        return x < 0 ? tail.ofLower(0) : x >= high() ? tail.ofUpper(0) : x;
    }

    @Override
    protected final double invert(double p) {
        DoublePredicate enough = p <= 0.5 ? k -> tail(k, Tail.LOWER) >= p : k -> tail(k, Tail.UPPER) <= 1 - p;
        return Inversion.leastCount(enough, high(), guess(p));
    }

    /** A probability that is the rounded cdf of a count gives that count back, if its step is wide enough to tell. */
    @Override
    public final double quantile(double p, DType dtype) {
        double k = super.quantile(p, dtype);
        if (p < 1 && k >= 1 && roundsTo(k - 1, p, dtype) && !roundsTo(k - 2, p - CLEAR_STEP * Math.ulp(p), dtype)) {
            return k - 1;
        }
        return k;
    }

    private boolean roundsTo(double k, double p, DType dtype) {
        double cdf = cumulative(k, Tail.LOWER) + TIE * Math.min(p, 1 - p);
        return (dtype == FLOAT32 ? (float) cdf : cdf) >= p;
    }

    @Override
    final double inside(double x, DType dtype) {
        return x;
    }

    @Override
    protected final @Nullable Answers table(Question question, Buffer points, int count) {
        return null;
    }

    @Override
    final Law remembering(int points) {
        return points > 0 && high() > 1 ? new RememberedCounts(this, points) : this;
    }

    /** Overriding this makes the JIT check the law's class at the call, and so inline what a family's loop calls next. */
    @Override
    @SuppressWarnings("RedundantOverride")
    public final double logProb(double x) {
        return super.logProb(x);
    }

    @Override
    final boolean supports(double x) {
        return x == Math.rint(x) && super.supports(x);
    }

    /** In bounded time: a long sum is integrated between its ends, with Euler and Maclaurin's first correction. */
    public final double entropy() {
        double from = Math.max(0, invert(NEGLIGIBLE) - 1);
        double to =
                Math.min(high(), 1 + Inversion.leastCount(k -> tail(k, Tail.UPPER) <= NEGLIGIBLE, high(), guess(0.5)));
        if (to - from <= 8 * END_TERMS) {
            return sum(from, (int) (to - from) + 1);
        }
        return to == POSITIVE_INFINITY ? NaN : half(from, 1, (to - from) / 2) + half(to, -1, (to - from) / 2);
    }

    private double sum(double from, int terms) {
        double sum = 0;
        for (int i = 0; i < terms; i++) {
            sum += surprise(from + i);
        }
        return sum;
    }

    /** The part of the sum within {@code reach} of one end, in panels that widen away from it. */
    private double half(double end, int inwards, double reach) {
        double total = sum(inwards > 0 ? end : end - (END_TERMS - 1), END_TERMS);
        total += (surprise(end + inwards * END_TERMS) - surprise(end + inwards * (END_TERMS - 1))) / 24;
        for (double near = END_TERMS - 0.5; near < reach; ) {
            double far = Math.min(reach, near + Math.min(near, reach / 16));
            total += Quadrature.SHORT.integrate(distance -> surprise(end + inwards * distance), near, far);
            near = far;
        }
        return total;
    }

    private double surprise(double k) {
        double log = logDensity(k);
        return Special.times(Math.exp(log), -log);
    }
}
