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
import dev.deckle.distributions.scalar.Values;
import dev.deckle.special.Chance;
import dev.deckle.special.Draws;
import dev.deckle.special.Special;
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;
import java.util.Map;

/** The geometric distribution, which counts from 0. */
public final class Geometric extends Trials {
    public static final Parameter LOGITS =
            logits(new Range(NEGATIVE_INFINITY, false, POSITIVE_INFINITY, true, false, "finite or inf"));
    public static final Parameter PROBS = probs(new Range(0, false, 1, true, false, "above 0 and at most 1"));
    public static final Family<Geometric> FAMILY = either(
                    Family.named("Geometric", Geometric.class, Geometric::new), PROBS, LOGITS)
            .models("The number of failures before the first success.")
            .formula("p\\,(1-p)^k")
            .support(Support.COUNTS)
            .parameters(LOGITS, PROBS, Parameter.FORCE_ZERO)
            .fits(observed ->
                    Map.of(LOGITS, observed.within(Range.COUNT).mean().log().negate()))
            .build();

    private Geometric(Parameters parameters) {
        super(parameters, PROBS, LOGITS);
    }

    public static Geometric ofProbs(double probs) {
        return FAMILY.create(null, probs);
    }

    public static Geometric ofProbs(TensorLike probs) {
        return FAMILY.create(null, probs);
    }

    public static Geometric ofLogits(double logits) {
        return FAMILY.create(logits);
    }

    public static Geometric ofLogits(TensorLike logits) {
        return FAMILY.create(logits);
    }

    @Override
    protected Law law(Values values) {
        return new Failures(chance(values));
    }

    @Override
    Term successes(Member member, Term k) {
        return Term.of(1);
    }

    @Override
    Term failures(Member member, Term k) {
        return k;
    }

    @Override
    Term logitDrift(Member member, Term k) {
        return k.plus(1).times(failure(member)).negate();
    }

    @Override
    protected Term slope(Member member, Term k) {
        return logFailure(member);
    }

    @Override
    protected Term meanOf(Member member) {
        return failure(member).over(success(member));
    }

    @Override
    protected Term varianceOf(Member member) {
        return meanOf(member).over(success(member));
    }

    @Override
    protected Term stddevOf(Member member) {
        return failure(member).sqrt().over(success(member));
    }

    @Override
    protected Term modeOf(Member member) {
        return Term.of(0);
    }

    @Override
    protected Term entropyOf(Member member) {
        return trialEntropy(member).over(success(member));
    }

    private static final class Failures extends CountLaw {
        private final Chance success;

        Failures(Chance success) {
            super(success.logQ() == NEGATIVE_INFINITY ? 0 : POSITIVE_INFINITY);
            this.success = success;
        }

        @Override
        public double logDensity(double k) {
            return success.logP() + Special.times(k, success.logQ());
        }

        @Override
        public double tail(double k, Tail tail) {
            return tail.ofHazard((k + 1) * Math.abs(success.logQ()), () -> Math.log(k + 1) + success.logP());
        }

        @Override
        protected double guess(double p) {
            return Special.log1p(-p) / success.logQ();
        }

        @Override
        protected double draw(Draws draws) {
            return Math.floor(draws.exponential() / Math.abs(success.logQ()));
        }
    }
}
