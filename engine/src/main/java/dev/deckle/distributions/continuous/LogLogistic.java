package dev.deckle.distributions.continuous;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.tensor.DType.FLOAT64;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Law;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.Values;
import dev.deckle.special.Special;
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;

/** The exponential of a logistic variable. */
public final class LogLogistic extends LogLocationScale {
    public static final Parameter LOC = Parameter.tensor("loc", Range.REAL)
            .means("\\mu", "the log of the median")
            .example(0, -2, 2);
    public static final Parameter SCALE = Parameter.tensor("scale", Range.POSITIVE)
            .means("s", "the scale of the log; the larger, the heavier the tail")
            .example(0.25, 0.05, 2);
    public static final Family<LogLogistic> FAMILY = Family.named("LogLogistic", LogLogistic.class, LogLogistic::new)
            .models("A time to an event whose risk first rises and then falls, such as a relapse after surgery.")
            .formula("\\frac{e^{z}}{s x \\left(1 + e^{z}\\right)^2}, \\quad z = \\frac{\\ln x-\\mu}{s}")
            .support(Support.POSITIVE)
            .parameters(LOC, SCALE)
            .build();

    private LogLogistic(Parameters parameters) {
        super(parameters, LOC, SCALE);
    }

    public static LogLogistic of(double loc, double scale) {
        return FAMILY.create(loc, scale);
    }

    public static LogLogistic of(TensorLike loc, TensorLike scale) {
        return FAMILY.create(loc, scale);
    }

    @Override
    protected Law law(Values values) {
        return new PowerOdds(values.get(LOC), values.get(SCALE));
    }

    @Override
    Term pull(Term z) {
        return Logistic.standardSlope(z.negate());
    }

    @Override
    protected Term bend(Member member, Term x, Term growth) {
        Term z = standardize(member, x);
        Term step = growth.over(member.get(SCALE));
        return depth(z).plus(pull(z).times(step)).minus(depth(z.plus(step)));
    }

    /** Minus the log density of the standard logistic. */
    private static Term depth(Term z) {
        return z.softplus().plus(z.negate().softplus());
    }

    @Override
    protected Term meanOf(Member member) {
        Term scale = member.get(SCALE);
        Term logFactor = scale.plus(1).lgamma().plus(scale.complement().lgamma());
        return where(scale.isBelow(1), member.get(LOC).plus(logFactor).exp(), NaN);
    }

    @Override
    protected Term varianceOf(Member member) {
        return stddevOf(member).square();
    }

    @Override
    protected Term stddevOf(Member member) {
        Term scale = member.get(SCALE);
        Term logMomentRatio =
                Term.of(1).logGammaBend(scale).plus(scale.times(2).complement().logGammaBend(scale));
        return where(
                scale.isBelow(0.5), meanOf(member).times(logMomentRatio.expm1().sqrt()), NaN);
    }

    @Override
    protected Term modeOf(Member member) {
        Term scale = member.get(SCALE);
        Term logit = scale.negate().log1p().minus(scale.log1p());
        return where(
                scale.isAbove(1), NaN, member.get(LOC).plus(scale.times(logit)).exp());
    }

    @Override
    protected Term entropyOf(Member member) {
        return member.get(LOC).plus(member.get(SCALE).log()).plus(2);
    }

    private static final class PowerOdds extends Law {
        /** Past this, the median is not a normal double. */
        private static final double FARTHEST_LOC = 700;

        private final double unit;
        private final Law ofLog;
        private final double logDensityAtZero;

        PowerOdds(double loc, double scale) {
            super(0, POSITIVE_INFINITY);
            // Measured against a unit near the median, a log keeps the digits that subtracting loc would cancel.
            double whole = Math.abs(loc) < FARTHEST_LOC ? Math.rint(loc) : 0;
            unit = Math.exp(whole);
            ofLog = new Logistic.Sigmoidal(loc - whole, scale);
            logDensityAtZero = Special.times(scale - 1, POSITIVE_INFINITY) - loc;
        }

        @Override
        public double logDensity(double x) {
            return x == 0 ? logDensityAtZero : ofLog.logDensity(Special.logRatio(x, unit)) - Math.log(x);
        }

        @Override
        public double tail(double x, Tail tail) {
            return ofLog.tail(Special.logRatio(x, unit), tail);
        }

        @Override
        protected double invert(double p) {
            return Special.timesExp(unit, ofLog.quantile(p, FLOAT64));
        }
    }
}
