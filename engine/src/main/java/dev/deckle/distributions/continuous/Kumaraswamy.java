package dev.deckle.distributions.continuous;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.special.Special.LOG_2;
import static java.lang.Double.NaN;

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
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;

/** The Kumaraswamy distribution. */
public final class Kumaraswamy extends ScalarDistribution {
    public static final Parameter CONCENTRATION1 = Parameter.tensor("concentration1", Range.POSITIVE)
            .orElse(1.0)
            .means("a", "the pull towards 1")
            .example(2, 0.1, 10);
    public static final Parameter CONCENTRATION0 = Parameter.tensor("concentration0", Range.POSITIVE)
            .orElse(1.0)
            .means("b", "the pull towards 0")
            .example(5, 0.1, 20);
    public static final Family<Kumaraswamy> FAMILY = Family.named("Kumaraswamy", Kumaraswamy.class, Kumaraswamy::new)
            .models("A proportion, shaped much like a beta but with a cdf and quantile in closed form.")
            .formula("a b\\, x^{a-1} \\left(1-x^a\\right)^{b-1}")
            .support(Support.UNIT)
            .parameters(CONCENTRATION1, CONCENTRATION0)
            .build();

    private Kumaraswamy(Parameters parameters) {
        super(parameters);
    }

    public static Kumaraswamy of(double concentration1, double concentration0) {
        return FAMILY.create(concentration1, concentration0);
    }

    public static Kumaraswamy of(TensorLike concentration1, TensorLike concentration0) {
        return FAMILY.create(concentration1, concentration0);
    }

    @Override
    protected Law law(Values values) {
        return new Proportion(values.get(CONCENTRATION1), values.get(CONCENTRATION0));
    }

    @Override
    protected Term slope(Member member, Term x) {
        Term a = member.get(CONCENTRATION1);
        Term slopeOfPower = a.times(a.minus(1).times(x.log()).exp());
        return a.minus(1)
                .over(x)
                .minus(member.get(CONCENTRATION0).minus(1).times(slopeOfPower).over(rest(member, x)));
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term x) {
        Term logPower = logPower(member, x);
        if (parameter.equals(CONCENTRATION0)) {
            return member.get(CONCENTRATION0).reciprocal().plus(logPower.log1mexp());
        }
        Term odds = logPower.exp().over(rest(member, x));
        return member.get(CONCENTRATION1)
                .reciprocal()
                .plus(x.log()
                        .times(member.get(CONCENTRATION0).minus(1).times(odds).complement()));
    }

    @Override
    protected Term drift(Member member, Parameter parameter, Term x) {
        Term unit = x.over(member.get(CONCENTRATION1));
        if (parameter.equals(CONCENTRATION1)) {
            return unit.times(x.log()).negate();
        }
        Term logPower = logPower(member, x);
        // The limit stands in where the power underflows.
        Term ratio = where(
                logPower.isBelow(-700),
                -1,
                rest(member, x).times(logPower.log1mexp()).over(logPower.exp()));
        return unit.times(ratio).over(member.get(CONCENTRATION0));
    }

    @Override
    protected Term bend(Member member, Term x, Term growth) {
        Term logPower = logPower(member, x);
        Term step = member.get(CONCENTRATION1).times(growth);
        Term tangent = logPower.log1mexp().minus(step.times(logPower.exp()).over(rest(member, x)));
        return member.get(CONCENTRATION0)
                .minus(1)
                .times(logPower.plus(step).log1mexp().minus(tangent));
    }

    @Override
    protected Term meanOf(Member member) {
        return logMoment(member, 1).exp();
    }

    @Override
    protected Term varianceOf(Member member) {
        Term logSquare = logMoment(member, 2);
        Term step = member.get(CONCENTRATION1).reciprocal();
        Term ofShortStep = member.get(CONCENTRATION0)
                .plus(1)
                .logGammaBend(step)
                .minus(Term.of(1).logGammaBend(step));
        Term logShare = where(
                step.square().isBelow(member.get(CONCENTRATION0)),
                ofShortStep,
                logMoment(member, 1).times(2).minus(logSquare));
        return logSquare.exp().times(logShare.expm1()).negate();
    }

    @Override
    protected Term modeOf(Member member) {
        Term a = member.get(CONCENTRATION1);
        Term b = member.get(CONCENTRATION0);
        return where(
                a.min(b).isAbove(1),
                a.minus(1).over(a.times(b).minus(1)).log().over(a).exp(),
                NaN);
    }

    @Override
    protected Term entropyOf(Member member) {
        Term a = member.get(CONCENTRATION1);
        Term b = member.get(CONCENTRATION0);
        return b.reciprocal()
                .complement()
                .plus(a.reciprocal().complement().times(Term.of(1).digammaRise(b)))
                .minus(a.times(b).log());
    }

    private static Term logPower(Member member, Term x) {
        return member.get(CONCENTRATION1).times(x.log());
    }

    /** 1 - x^a. */
    private static Term rest(Member member, Term x) {
        return logPower(member, x).expm1().negate();
    }

    /** The expression is symmetric in order / a and b, and keeps most digits with the smaller as the step. */
    private static Term logMoment(Member member, double order) {
        Term exponent = Term.of(order).over(member.get(CONCENTRATION1));
        Tensor exponentIsSmaller = exponent.isBelow(member.get(CONCENTRATION0));
        Term step = where(exponentIsSmaller, exponent, member.get(CONCENTRATION0));
        return Term.of(1)
                .logRising(step)
                .minus(where(exponentIsSmaller, member.get(CONCENTRATION0), exponent)
                        .plus(1)
                        .logRising(step));
    }

    private static final class Proportion extends Law {
        private final double a;
        private final double b;
        private final double constant;

        Proportion(double a, double b) {
            super(0, 1);
            this.a = a;
            this.b = b;
            constant = Math.log(a) + Math.log(b);
        }

        @Override
        public double logDensity(double x) {
            double log = Math.log(x);
            return constant + Special.times(a - 1, log) + Special.times(b - 1, Special.log1mexp(a * log));
        }

        @Override
        public double tail(double x, Tail tail) {
            double logPower = a * Math.log(x);
            if (logPower < -700) {
                return tail.ofHazard(Math.exp(Math.log(b) + logPower), () -> Math.log(b) + logPower);
            }
            double logRest = logPower < -LOG_2 ? Special.log1p(-Math.pow(x, a)) : Special.log1mexp(logPower);
            return tail.ofHazard(-b * logRest, () -> Math.log(b) + Math.log(-logRest));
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
            double share = hazard / b;
            return Math.exp((share < Double.MIN_NORMAL ? Special.logRatio(hazard, b) : Special.log1mexp(-share)) / a);
        }
    }
}
