package dev.deckle.distributions.continuous;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.special.Special.EULER_GAMMA;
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
import dev.deckle.distributions.scalar.ScalarDistribution;
import dev.deckle.distributions.scalar.Values;
import dev.deckle.special.Draws;
import dev.deckle.special.Special;
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;
import org.jspecify.annotations.Nullable;

/** The Weibull distribution. */
public final class Weibull extends ScalarDistribution {
    public static final Parameter CONCENTRATION = Parameter.tensor("concentration", Range.POSITIVE)
            .means("k", "the shape; above 1, failure grows likelier with age")
            .example(1.5, 0.3, 8);
    public static final Parameter SCALE = LocationScale.scale("\\lambda", "the age by which 63% have failed");
    public static final Family<Weibull> FAMILY = Family.named("Weibull", Weibull.class, Weibull::new)
            .models("The life of a part whose risk of failing rises or falls with its age.")
            .formula("\\frac{k}{\\lambda} \\left(\\frac{x}{\\lambda}\\right)^{k-1} e^{-(x/\\lambda)^k}")
            .support(Support.NON_NEGATIVE)
            .parameters(CONCENTRATION, SCALE)
            .build();

    private Weibull(Parameters parameters) {
        super(parameters);
    }

    public static Weibull of(double concentration, double scale) {
        return FAMILY.create(concentration, scale);
    }

    public static Weibull of(TensorLike concentration, TensorLike scale) {
        return FAMILY.create(concentration, scale);
    }

    @Override
    protected Law law(Values values) {
        return new Life(values.get(CONCENTRATION), values.get(SCALE));
    }

    @Override
    protected Term slope(Member member, Term x) {
        Term excess = member.get(CONCENTRATION).minus(1);
        return excess.over(x)
                .minus(member.get(CONCENTRATION)
                        .over(member.get(SCALE))
                        .times(excess.times(x.logRatio(member.get(SCALE))).exp()));
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term x) {
        Term log = x.logRatio(member.get(SCALE));
        Term excess = log.times(member.get(CONCENTRATION)).expm1();
        return parameter.equals(SCALE)
                ? excess.times(member.get(CONCENTRATION).over(member.get(SCALE)))
                : member.get(CONCENTRATION).reciprocal().minus(excess.times(log));
    }

    @Override
    protected Term drift(Member member, Parameter parameter, Term x) {
        return parameter.equals(SCALE)
                ? x.over(member.get(SCALE))
                : x.times(member.get(SCALE).logRatio(x)).over(member.get(CONCENTRATION));
    }

    @Override
    protected Term bend(Member member, Term x, Term growth) {
        Term shape = member.get(CONCENTRATION);
        Term hazard = shape.times(x.logRatio(member.get(SCALE))).exp();
        return hazard.times(Divergences.expm1mx(shape.times(growth))).negate();
    }

    @Override
    protected Term meanOf(Member member) {
        return member.get(SCALE).times(logMoment(member, 1).exp());
    }

    @Override
    protected Term varianceOf(Member member) {
        return stddevOf(member).square();
    }

    @Override
    protected Term stddevOf(Member member) {
        Term logSquare = logMoment(member, 2);
        Term share = Term.of(1)
                .logGammaBend(member.get(CONCENTRATION).reciprocal())
                .negate()
                .expm1()
                .negate();
        return member.get(SCALE).times(logSquare.times(0.5).exp()).times(share.sqrt());
    }

    @Override
    protected Term modeOf(Member member) {
        return where(
                member.get(CONCENTRATION).isBelow(1),
                NaN,
                member.get(SCALE)
                        .times(member.get(CONCENTRATION)
                                .reciprocal()
                                .negate()
                                .log1p()
                                .over(member.get(CONCENTRATION))
                                .exp()));
    }

    @Override
    protected Term entropyOf(Member member) {
        return member.get(CONCENTRATION)
                .reciprocal()
                .complement()
                .times(EULER_GAMMA)
                .plus(member.get(SCALE).logRatio(member.get(CONCENTRATION)))
                .plus(1);
    }

    @Override
    protected @Nullable Term divergence(Member member, ScalarDistribution other) {
        if (other instanceof GammaLike gamma) {
            Member to = other.read();
            Term shape = gamma.shape(to);
            Term meanLog = member.get(SCALE).log().minus(Term.of(EULER_GAMMA).over(member.get(CONCENTRATION)));
            Term meanLogProb = shape.times(gamma.logRate(to))
                    .minus(shape.lgamma())
                    .plus(shape.minus(1).times(meanLog))
                    .minus(gamma.rate(to).times(meanOf(member)));
            return meanLogProb.plus(entropyOf(member)).negate();
        }
        if (!(other instanceof Weibull)) {
            return null;
        }
        Member to = other.read();
        // Minus the log of a Weibull variable is a Gumbel variable.
        return Gumbel.divergence(
                to.get(CONCENTRATION).over(member.get(CONCENTRATION)),
                to.get(CONCENTRATION).times(member.get(SCALE).logRatio(to.get(SCALE))));
    }

    /** At a scale of 1. */
    private static Term logMoment(Member member, double order) {
        return Term.of(1).logRising(Term.of(order).over(member.get(CONCENTRATION)));
    }

    private static final class Life extends Law {
        private final double shape;
        private final double scale;
        private final double constant;

        Life(double shape, double scale) {
            super(0, POSITIVE_INFINITY);
            this.shape = shape;
            this.scale = scale;
            constant = Special.logRatio(shape, scale);
        }

        @Override
        public double logDensity(double x) {
            double log = Special.logRatio(x, scale);
            return constant + Special.times(shape - 1, log) - Math.exp(shape * log);
        }

        @Override
        public double tail(double x, Tail tail) {
            return tail.ofHazard(hazard(x), () -> shape * Special.logRatio(x, scale));
        }

        private double hazard(double x) {
            double ratio = x / scale;
            if (ratio < 1e-300 || ratio > 1e300 || shape > 1e6) {
                return Math.exp(shape * Special.logRatio(x, scale));
            }
            // The power multiplies the ratio's rounding error by the shape, so that error is put back.
            return Math.pow(ratio, shape) * (1 + shape * (Math.fma(-ratio, scale, x) / x));
        }

        @Override
        protected double invert(double p) {
            return atHazard(-Special.log1p(-p));
        }

        @Override
        protected double draw(Draws draws) {
            return atHazard(draws.exponential());
        }

        private double atHazard(double hazard) {
            return Special.timesExp(scale, Math.log(hazard) / shape);
        }
    }
}
