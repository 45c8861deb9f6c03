package dev.deckle.distributions.continuous;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Observations;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Law;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.Values;
import dev.deckle.tensor.TensorLike;
import java.util.Map;

/** The gamma distribution, by shape and rate. */
public final class Gamma extends GammaLike {
    public static final Parameter CONCENTRATION = Parameter.tensor("concentration", Range.POSITIVE)
            .means("\\alpha", "the shape: how many events are waited for")
            .example(3, 0.2, 20);
    public static final Parameter RATE = Parameter.tensor("rate", Range.POSITIVE)
            .optional()
            .means("\\beta", "the events in a unit of time")
            .example(1, 0.1, 5);
    public static final Parameter LOG_RATE = Parameter.tensor("log_rate", Range.REAL)
            .optional()
            .means("\\ln\\beta", "the log of the rate")
            .example(0, -2, 2);
    public static final Family<Gamma> FAMILY = Family.named("Gamma", Gamma.class, Gamma::new)
            .models("The wait until several events have happened, and other positive, skewed amounts such as rainfall.")
            .formula("\\frac{\\beta^\\alpha}{\\Gamma(\\alpha)} x^{\\alpha-1} e^{-\\beta x}")
            .support(Support.NON_NEGATIVE)
            .parameters(
                    CONCENTRATION,
                    RATE,
                    LOG_RATE,
                    Parameter.VALIDATE_ARGS,
                    Parameter.ALLOW_NAN_STATS,
                    Parameter.FORCE_ZERO)
            .either(RATE, LOG_RATE)
            .fits(Gamma::estimate)
            .build();

    private Gamma(Parameters parameters) {
        super(parameters);
    }

    public static Gamma of(double concentration, double rate) {
        return FAMILY.create(concentration, rate);
    }

    public static Gamma of(TensorLike concentration, TensorLike rate) {
        return FAMILY.create(concentration, rate);
    }

    /** The shape k solves log k - ψ(k) = gap. The left side times k stays from 1/2 to 1, so each step gains about a digit. */
    private static Map<Parameter, Term> estimate(Observations observed) {
        Term mean = observed.within(Range.POSITIVE).mean();
        Term gap = observed.mean(Divergences.expm1mx(observed.values().logRatio(observed.beside(mean))));
        Term shape = gap.times(2).reciprocal();
        for (int step = 0; step < 20; step++) {
            shape = shape.times(shape.logMinusDigamma()).over(gap);
        }
        return Map.of(CONCENTRATION, shape, RATE, shape.over(mean));
    }

    @Override
    protected Law law(Values values) {
        return values.has(RATE)
                ? new GammaLaw(values.get(CONCENTRATION), values.get(RATE), Math.log(values.get(RATE)))
                : new GammaLaw(values.get(CONCENTRATION), Math.exp(values.get(LOG_RATE)), values.get(LOG_RATE));
    }

    @Override
    Term shape(Member member) {
        return member.get(CONCENTRATION);
    }

    @Override
    Term rate(Member member) {
        return member.has(RATE) ? member.get(RATE) : member.get(LOG_RATE).exp();
    }

    @Override
    Term logRate(Member member) {
        return member.has(RATE) ? member.get(RATE).log() : member.get(LOG_RATE);
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term x) {
        if (parameter.equals(CONCENTRATION)) {
            return shapeScore(member, x);
        }
        return parameter.equals(RATE) ? meanOf(member).minus(x) : shape(member).minus(x.times(rate(member)));
    }

    @Override
    protected Term drift(Member member, Parameter parameter, Term x) {
        if (parameter.equals(CONCENTRATION)) {
            return member.numericDrift(parameter, x);
        }
        return parameter.equals(RATE) ? x.over(member.get(RATE).negate()) : x.negate();
    }
}
