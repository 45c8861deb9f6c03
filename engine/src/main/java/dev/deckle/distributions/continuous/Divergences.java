package dev.deckle.distributions.continuous;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.special.Special.LOG_SQRT_2_PI;

import dev.deckle.distributions.Term;

/** Parts of KL divergences and entropies, in forms that do not cancel when distributions are close or shapes huge. */
public final class Divergences {
    private Divergences() {}

    /** exp(x) - 1 - x. */
    public static Term expm1mx(Term x) {
        Term growth = x.expm1();
        return where(x.abs().isBelow(0.5), growth.log1pmx().negate(), growth.minus(x));
    }

    /**
     * Between gamma distributions of the shapes a and b that have the same mean. Stirling's large terms cancel on paper,
     * so they are left out.
     */
    public static Term ofShapes(Term a, Term b) {
        return a.logRatio(b)
                .times(0.5)
                .minus(a.minus(b).times(a.logMinusDigamma()))
                .plus(b.stirlingError())
                .minus(a.stirlingError());
    }

    /** The entropy of the log of a gamma variable of this shape. */
    public static Term entropyOfLogGamma(Term a) {
        return a.times(a.logMinusDigamma())
                .plus(a.stirlingError())
                .minus(a.log().times(0.5))
                .plus(LOG_SQRT_2_PI);
    }
}
