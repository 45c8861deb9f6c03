package dev.deckle.distributions.discrete;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.CountLaw;
import dev.deckle.distributions.scalar.Law;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.ScalarDistribution;
import dev.deckle.distributions.scalar.Values;
import dev.deckle.special.Counts;
import dev.deckle.special.Draws;
import dev.deckle.special.IncompleteGamma;
import dev.deckle.special.Tail;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Map;

/** The Poisson distribution. */
public final class Poisson extends ScalarDistribution {
    public static final Parameter RATE = Parameter.tensor("rate", Range.NON_NEGATIVE)
            .optional()
            .means("\\lambda", "the expected count")
            .example(4, 0.1, 30);
    public static final Parameter LOG_RATE = Parameter.tensor("log_rate", Range.LOGARITHM)
            .optional()
            .means("\\ln\\lambda", "the log of the expected count")
            .example(1, -2, 4);
    public static final Family<Poisson> FAMILY = Family.named("Poisson", Poisson.class, Poisson::new)
            .models("The number of independent events in a fixed time or space, such as calls in an hour.")
            .formula("\\frac{\\lambda^k e^{-\\lambda}}{k!}")
            .support(Support.COUNTS)
            .parameters(RATE, LOG_RATE, Parameter.FORCE_ZERO)
            .either(RATE, LOG_RATE)
            .derives("rate_parameter", "The rate, however it was given.", Poisson::mean)
            .derives("log_rate_parameter", "The log of the rate, however it was given.", Poisson::logRateParameter)
            .fits(observed ->
                    Map.of(LOG_RATE, observed.within(Range.COUNT).mean().log()))
            .build();

    private Poisson(Parameters parameters) {
        super(parameters);
    }

    public static Poisson of(double rate) {
        return FAMILY.create(rate);
    }

    public static Poisson of(TensorLike rate) {
        return FAMILY.create(rate);
    }

    public Tensor logRateParameter() {
        return logRate(read()).as(dtype());
    }

    @Override
    protected Law law(Values values) {
        return values.has(RATE)
                ? new Events(values.get(RATE), Math.log(values.get(RATE)))
                : new Events(Math.exp(values.get(LOG_RATE)), values.get(LOG_RATE));
    }

    @Override
    protected Term slope(Member member, Term k) {
        return logRate(member).minus(k.plus(1).digamma());
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term k) {
        return parameter.equals(RATE) ? k.over(member.get(RATE)).minus(1) : k.minus(meanOf(member));
    }

    @Override
    protected Term drift(Member member, Parameter parameter, Term k) {
        return parameter.equals(RATE) ? Term.of(1) : meanOf(member);
    }

    @Override
    protected Term meanOf(Member member) {
        return member.has(RATE) ? member.get(RATE) : member.get(LOG_RATE).exp();
    }

    @Override
    protected Term varianceOf(Member member) {
        return meanOf(member);
    }

    @Override
    protected Term modeOf(Member member) {
        return Term.of(meanOf(member).as(dtype())).floor();
    }

    @Override
    protected Term entropyOf(Member member) {
        return member.summedEntropy();
    }

    private static Term logRate(Member member) {
        return member.has(RATE) ? member.get(RATE).log() : member.get(LOG_RATE);
    }

    private static final class Events extends CountLaw {
        private final double rate;
        private final double logRate;

        Events(double rate, double logRate) {
            super(logRate == NEGATIVE_INFINITY ? 0 : POSITIVE_INFINITY);
            this.rate = rate;
            this.logRate = logRate;
        }

        @Override
        public double logDensity(double k) {
            return Counts.logPoisson(k, rate, logRate);
        }

        @Override
        public double tail(double k, Tail tail) {
            return new IncompleteGamma(k + 1).tail(rate, logRate, tail.mirror());
        }

        @Override
        protected double guess(double p) {
            return nearlyNormal(p, rate, rate, 1);
        }

        @Override
        protected double draw(Draws draws) {
            return draws.poisson(rate);
        }
    }
}
