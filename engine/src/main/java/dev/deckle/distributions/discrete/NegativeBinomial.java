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
import dev.deckle.special.IncompleteBeta;
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;

/** The negative binomial distribution, which counts successes. */
public final class NegativeBinomial extends Trials {
    public static final Parameter TOTAL_COUNT = Parameter.tensor("total_count", Range.POSITIVE)
            .means("r", "the number of failures that ends the trials; it need not be whole")
            .example(5, 0.5, 30);
    public static final Parameter LOGITS = logits(Range.LOGARITHM);
    public static final Parameter PROBS = probs(new Range(0, true, 1, false, false, "0 or more and below 1"));
    public static final Family<NegativeBinomial> FAMILY = either(
                    Family.named("NegativeBinomial", NegativeBinomial.class, NegativeBinomial::new), PROBS, LOGITS)
            .models("The number of successes before a set number of failures: counts more spread out than a Poisson's.")
            .formula("\\frac{\\Gamma(k+r)}{k!\\,\\Gamma(r)} p^k (1-p)^r")
            .support(Support.COUNTS)
            .parameters(
                    TOTAL_COUNT,
                    LOGITS,
                    PROBS,
                    Parameter.VALIDATE_ARGS,
                    Parameter.ALLOW_NAN_STATS,
                    Parameter.option("require_integer_total_count", Parameter.Kind.FLAG, true))
            .build();

    private NegativeBinomial(Parameters parameters) {
        super(parameters, PROBS, LOGITS);
    }

    public static NegativeBinomial ofProbs(double totalCount, double probs) {
        return FAMILY.create(totalCount, null, probs);
    }

    public static NegativeBinomial ofProbs(TensorLike totalCount, TensorLike probs) {
        return FAMILY.create(totalCount, null, probs);
    }

    public static NegativeBinomial ofLogits(double totalCount, double logits) {
        return FAMILY.create(totalCount, logits);
    }

    public static NegativeBinomial ofLogits(TensorLike totalCount, TensorLike logits) {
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
        return member.get(TOTAL_COUNT);
    }

    @Override
    Term logitDrift(Member member, Term k) {
        return k.plus(member.get(TOTAL_COUNT)).times(success(member));
    }

    @Override
    protected Term slope(Member member, Term k) {
        return k.plus(member.get(TOTAL_COUNT))
                .digamma()
                .minus(k.plus(1).digamma())
                .plus(logSuccess(member));
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term k) {
        return isChance(parameter)
                ? super.score(member, parameter, k)
                : member.get(TOTAL_COUNT).digammaRise(k).plus(logFailure(member));
    }

    @Override
    protected Term drift(Member member, Parameter parameter, Term k) {
        return isChance(parameter) ? super.drift(member, parameter, k) : member.numericDrift(parameter, k);
    }

    @Override
    protected Term meanOf(Member member) {
        return member.get(TOTAL_COUNT).times(success(member)).over(failure(member));
    }

    @Override
    protected Term varianceOf(Member member) {
        return meanOf(member).over(failure(member));
    }

    @Override
    protected Term modeOf(Member member) {
        return wholePart(member.get(TOTAL_COUNT)
                .minus(1)
                .max(Term.of(0))
                .times(success(member))
                .over(failure(member)));
    }

    @Override
    protected Term entropyOf(Member member) {
        return member.summedEntropy();
    }

    private static final class Successes extends CountLaw {
        private final double failures;
        private final Chance success;

        Successes(double failures, Chance success) {
            super(success.logP() == NEGATIVE_INFINITY ? 0 : POSITIVE_INFINITY);
            this.failures = failures;
            this.success = success;
        }

        @Override
        public double logDensity(double k) {
            return k == 0
                    ? failures * success.logQ()
                    : new IncompleteBeta(k, failures).logKernel(success) - Math.log(k);
        }

        @Override
        public double tail(double k, Tail tail) {
            return new IncompleteBeta(k + 1, failures).tail(success, tail.mirror());
        }

        @Override
        protected double guess(double p) {
            double mean = failures * success.p() / success.q();
            return nearlyNormal(p, mean, mean / success.q(), (1 + success.p()) / success.q());
        }

        @Override
        protected double draw(Draws draws) {
            return draws.poisson(Math.exp(draws.logGamma(failures) + (success.logP() - success.logQ())));
        }
    }
}
