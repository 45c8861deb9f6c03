package dev.deckle.distributions.continuous;

import static java.lang.Double.NEGATIVE_INFINITY;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Law;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.Values;
import dev.deckle.special.Special;
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;

/** The logistic distribution. */
public final class Logistic extends LocationScale {
    public static final Parameter LOC = loc("\\mu", "the mean and median");
    public static final Parameter SCALE =
            scale("s", "the distance over which the odds of being below change by a factor of e");
    public static final Family<Logistic> FAMILY = Family.named("Logistic", Logistic.class, Logistic::new)
            .models("The bell whose cdf is the sigmoid: the noise behind logistic regression and rating systems.")
            .formula("\\frac{e^{-(x-\\mu)/s}}{s\\left(1 + e^{-(x-\\mu)/s}\\right)^2}")
            .support(Support.REAL)
            .parameters(LOC, SCALE)
            .build();

    private Logistic(Parameters parameters) {
        super(parameters, LOC, SCALE);
    }

    public static Logistic of(double loc, double scale) {
        return FAMILY.create(loc, scale);
    }

    public static Logistic of(TensorLike loc, TensorLike scale) {
        return FAMILY.create(loc, scale);
    }

    @Override
    protected Law law(Values values) {
        return new Sigmoidal(values.get(LOC), values.get(SCALE));
    }

    @Override
    Term standardSlope(Member member, Term z) {
        return standardSlope(z);
    }

    static Term standardSlope(Term z) {
        return z.negate().sigmoid().minus(z.sigmoid());
    }

    @Override
    protected Term meanOf(Member member) {
        return member.get(LOC);
    }

    @Override
    protected Term stddevOf(Member member) {
        return member.get(SCALE).times(Math.PI / Math.sqrt(3));
    }

    @Override
    protected Term entropyOf(Member member) {
        return member.get(SCALE).log().plus(2);
    }

    static final class Sigmoidal extends Standardized {
        Sigmoidal(double loc, double scale) {
            super(NEGATIVE_INFINITY, loc, scale);
        }

        @Override
        double standardLogDensity(double z) {
            return -Math.abs(z) - 2 * Special.log1p(Math.exp(-Math.abs(z)));
        }

        @Override
        double standardTail(double z, Tail tail) {
            double logit = tail.isLower() ? z : -z;
            return tail.isLog() ? 0 - Special.softplus(-logit) : Special.sigmoid(logit);
        }

        @Override
        double standardQuantile(double p) {
            return Special.logit(p);
        }
    }
}
