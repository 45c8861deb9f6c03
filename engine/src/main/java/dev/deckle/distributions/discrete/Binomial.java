package dev.deckle.distributions.discrete;

import static java.lang.Double.NEGATIVE_INFINITY;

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
import dev.deckle.special.Counts;
import dev.deckle.special.Draws;
import dev.deckle.special.IncompleteBeta;
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;

/** The binomial distribution. */
public final class Binomial extends Trials {
    public static final Parameter TOTAL_COUNT = Parameter.tensor("total_count", Range.COUNT)
            .means("n", "the number of trials")
            .example(10, 1, 100);
    public static final Parameter LOGITS = logits(Range.EXTENDED);
    public static final Parameter PROBS = probs(Range.PROBABILITY);
    public static final Family<Binomial> FAMILY = either(
                    Family.named("Binomial", Binomial.class, Binomial::new), PROBS, LOGITS)
            .models("The number of successes in a fixed number of independent trials.")
            .formula("\\binom{n}{k} p^k (1-p)^{n-k}")
            .support(Support.discrete("0, 1, ..., total_count", "k \\in \\{0, 1, \\dots, n\\}"))
            .parameters(TOTAL_COUNT, LOGITS, PROBS)
            .build();

    private Binomial(Parameters parameters) {
        super(parameters, PROBS, LOGITS);
    }

    public static Binomial ofProbs(double totalCount, double probs) {
        return FAMILY.create(totalCount, null, probs);
    }

    public static Binomial ofProbs(TensorLike totalCount, TensorLike probs) {
        return FAMILY.create(totalCount, null, probs);
    }

    public static Binomial ofLogits(double totalCount, double logits) {
        return FAMILY.create(totalCount, logits);
    }

    public static Binomial ofLogits(TensorLike totalCount, TensorLike logits) {
        return FAMILY.create(totalCount, logits);
    }

    @Override
    protected Law law(Values values) {
        return new Successes(values.get(TOTAL_COUNT), chance(values));
    }

    @Override
    Term successes(Member member, Term k) {
        return k;
    }

    @Override
    Term failures(Member member, Term k) {
        return member.get(TOTAL_COUNT).minus(k);
    }

    @Override
    Term logitDrift(Member member, Term k) {
        return failures(member, k).times(success(member));
    }

    @Override
    protected Term slope(Member member, Term k) {
        return logit(member)
                .plus(failures(member, k).plus(1).digamma())
                .minus(k.plus(1).digamma());
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term k) {
        return isChance(parameter)
                ? super.score(member, parameter, k)
                : failures(member, k).plus(1).digammaRise(k).plus(logFailure(member));
    }

    @Override
    protected Term meanOf(Member member) {
        return member.get(TOTAL_COUNT).times(success(member));
    }

    @Override
    protected Term varianceOf(Member member) {
        return meanOf(member).times(failure(member));
    }

    @Override
    protected Term modeOf(Member member) {
        return wholePart(member.get(TOTAL_COUNT).plus(1).times(success(member))).min(member.get(TOTAL_COUNT));
    }

    @Override
    protected Term entropyOf(Member member) {
        return member.summedEntropy();
    }

    private static final class Successes extends CountLaw {
        private final double n;
        private final Chance success;

        Successes(double n, Chance success) {
            super(success.logP() == NEGATIVE_INFINITY ? 0 : n);
            this.n = n;
            this.success = success;
        }

        @Override
        public double logDensity(double k) {
            return Counts.logBinomial(k, n, success);
        }

        @Override
        public double tail(double k, Tail tail) {
            return new IncompleteBeta(k + 1, n - k).tail(success, tail.mirror());
        }

        @Override
        protected double guess(double p) {
            return nearlyNormal(p, n * success.p(), n * success.p() * success.q(), success.q() - success.p());
        }

        @Override
        protected double draw(Draws draws) {
            return draws.binomial(n, success);
        }
    }
}
