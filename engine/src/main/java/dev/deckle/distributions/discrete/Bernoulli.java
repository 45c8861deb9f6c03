package dev.deckle.distributions.discrete;

import static java.lang.Double.NEGATIVE_INFINITY;

import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Classes;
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
import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.special.Chance;
import dev.deckle.special.Draws;
import dev.deckle.special.Special;
import dev.deckle.special.Tail;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Bernoulli distribution. */
public final class Bernoulli extends Trials {
    public static final Parameter LOGITS = logits(Range.EXTENDED);
    public static final Parameter PROBS = probs(Range.PROBABILITY);
    public static final Family<Bernoulli> FAMILY = either(
                    Family.named("Bernoulli", Bernoulli.class, Bernoulli::new), PROBS, LOGITS)
            .models("One trial that succeeds (1) or fails (0), such as the toss of a coin.")
            .formula("p^k (1-p)^{1-k}")
            .support(Support.discrete("0 and 1", "k \\in \\{0, 1\\}"))
            .parameters(LOGITS, PROBS, Parameter.DTYPE)
            .check(parameters -> Checks.dtypeHolds(parameters, 1))
            .fits(observed -> Map.of(
                    PROBS,
                    observed.within(new Range(0, true, 1, true, true, "0 or 1")).mean()))
            .narrowsArrays()
            .build();

    private static final Elementwise LOG_PROB = Elementwise.named("log_prob")
            .reals((k, logit) -> k * (1 - k) == 0
                    ? 0 - Special.softplus((1 - 2 * k) * logit)
                    : Double.isNaN(k) ? k : NEGATIVE_INFINITY)
            .withoutGradient();

    private Bernoulli(Parameters parameters) {
        super(parameters, PROBS, LOGITS);
    }

    public static Bernoulli ofProbs(double probs) {
        return FAMILY.create(null, probs);
    }

    public static Bernoulli ofProbs(TensorLike probs) {
        return FAMILY.create(null, probs);
    }

    public static Bernoulli ofLogits(double logits) {
        return FAMILY.create(logits);
    }

    public static Bernoulli ofLogits(TensorLike logits) {
        return FAMILY.create(logits);
    }

    @Override
    protected Law law(Values values) {
        return new Toss(chance(values));
    }

    @Override
    protected @Nullable Tensor batchLogProbs(Member member, Tensor x, DType dtype) {
        return member.has(LOGITS) ? LOG_PROB.applyAs(dtype, x, member.tensor(LOGITS)) : null;
    }

    @Override
    Term successes(Member member, Term k) {
        return k;
    }

    @Override
    Term failures(Member member, Term k) {
        return k.complement();
    }

    @Override
    Term logitDrift(Member member, Term k) {
        return k.complement().times(success(member));
    }

    @Override
    protected Term slope(Member member, Term k) {
        return logit(member);
    }

    @Override
    protected Term meanOf(Member member) {
        return success(member);
    }

    @Override
    protected Term varianceOf(Member member) {
        return success(member).times(failure(member));
    }

    @Override
    protected Term modeOf(Member member) {
        return Term.of(logit(member).isAbove(0));
    }

    @Override
    protected Term entropyOf(Member member) {
        return trialEntropy(member);
    }

    @Override
    protected @Nullable Term divergence(Member member, ScalarDistribution other) {
        if (!(other instanceof Bernoulli toss)) {
            return null;
        }
        Member to = other.read();
        return Classes.divergence(success(member), logSuccess(member), toss.logSuccess(to))
                .plus(Classes.divergence(failure(member), logFailure(member), toss.logFailure(to)));
    }

    private static final class Toss extends CountLaw {
        private final Chance success;

        Toss(Chance success) {
            super(success.logP() == NEGATIVE_INFINITY ? 0 : 1);
            this.success = success;
        }

        @Override
        public double logDensity(double k) {
            return k == 0 ? success.logQ() : success.logP();
        }

        @Override
        public double prob(double x) {
            return x == 0 ? success.q() : x == 1 ? success.p() : super.prob(x);
        }

        @Override
        public double tail(double k, Tail tail) {
            return switch (tail) {
                case LOWER -> success.q();
                case UPPER -> success.p();
                case LOG_LOWER -> success.logQ();
                case LOG_UPPER -> success.logP();
            };
        }

        @Override
        protected double guess(double p) {
            return 0;
        }

        @Override
        protected double draw(Draws draws) {
            return draws.uniform() < success.p() ? 1 : 0;
        }
    }
}
