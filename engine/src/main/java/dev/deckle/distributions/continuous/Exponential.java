package dev.deckle.distributions.continuous;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Law;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.Question;
import dev.deckle.distributions.scalar.Values;
import dev.deckle.special.Draws;
import dev.deckle.special.Special;
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;
import java.util.Map;

/** The exponential distribution: a gamma with shape 1. */
public final class Exponential extends GammaLike {
    public static final Parameter RATE = Parameter.tensor("rate", Range.POSITIVE)
            .means("\\lambda", "the events in a unit of time")
            .example(1, 0.1, 5);
    public static final Family<Exponential> FAMILY = Family.named("Exponential", Exponential.class, Exponential::new)
            .models("The wait for an event that is as likely at any moment, such as a radioactive decay.")
            .formula("\\lambda e^{-\\lambda x}")
            .support(Support.NON_NEGATIVE)
            .parameters(RATE, Parameter.FORCE_ZERO)
            .fits(observed ->
                    Map.of(RATE, observed.within(Range.NON_NEGATIVE).mean().reciprocal()))
            .build();

    private Exponential(Parameters parameters) {
        super(parameters);
    }

    public static Exponential of(double rate) {
        return FAMILY.create(rate);
    }

    public static Exponential of(TensorLike rate) {
        return FAMILY.create(rate);
    }

    @Override
    protected Law law(Values values) {
        return new Wait(values.get(RATE));
    }

    @Override
    Term shape(Member member) {
        return Term.of(1);
    }

    @Override
    Term rate(Member member) {
        return member.get(RATE);
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term x) {
        return member.get(RATE).reciprocal().minus(x);
    }

    @Override
    protected Term drift(Member member, Parameter parameter, Term x) {
        return x.over(member.get(RATE).negate());
    }

    @Override
    protected Term entropyOf(Member member) {
        return member.get(RATE).log().complement();
    }

    private static final class Wait extends Law {
        private final double rate;
        private final double logRate;

        Wait(double rate) {
            super(0, POSITIVE_INFINITY);
            this.rate = rate;
            logRate = Math.log(rate);
        }

        @Override
        protected boolean isCostly(Question question) {
            return question != Question.OfDensity.LOG_PROB;
        }

        @Override
        public double logDensity(double x) {
            return logRate - rate * x;
        }

        @Override
        public double tail(double x, Tail tail) {
            return tail.ofHazard(rate * x, () -> logRate + Math.log(x));
        }

        @Override
        protected double invert(double p) {
            return -Special.log1p(-p) / rate;
        }

        @Override
        protected double draw(Draws draws) {
            return draws.exponential() / rate;
        }
    }
}
