package dev.deckle.distributions.discrete;

import static dev.deckle.distributions.Term.where;

import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.CountLaw;
import dev.deckle.distributions.scalar.Law;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.ScalarDistribution;
import dev.deckle.distributions.scalar.Values;
import dev.deckle.special.Chance;
import dev.deckle.special.Counts;
import dev.deckle.special.Draws;
import dev.deckle.special.IncompleteBeta;
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;

/** The beta-binomial distribution. */
public final class BetaBinomial extends ScalarDistribution {
    public static final Parameter TOTAL_COUNT = Binomial.TOTAL_COUNT;
    public static final Parameter CONCENTRATION1 = Parameter.tensor("concentration1", Range.POSITIVE)
            .means("\\alpha", "the pull towards all successes")
            .example(2, 0.1, 20);
    public static final Parameter CONCENTRATION0 = Parameter.tensor("concentration0", Range.POSITIVE)
            .means("\\beta", "the pull towards none")
            .example(3, 0.1, 20);
    public static final Family<BetaBinomial> FAMILY = Family.named(
                    "BetaBinomial", BetaBinomial.class, BetaBinomial::new)
            .models("The number of successes in trials that share one unknown chance, drawn from a beta.")
            .formula("\\binom{n}{k} \\frac{B(k+\\alpha,\\, n-k+\\beta)}{B(\\alpha, \\beta)}")
            .support(Binomial.FAMILY.support())
            .parameters(TOTAL_COUNT, CONCENTRATION1, CONCENTRATION0)
            .build();

    private BetaBinomial(Parameters parameters) {
        super(parameters);
    }

    public static BetaBinomial of(double totalCount, double concentration1, double concentration0) {
        return FAMILY.create(totalCount, concentration1, concentration0);
    }

    public static BetaBinomial of(TensorLike totalCount, TensorLike concentration1, TensorLike concentration0) {
        return FAMILY.create(totalCount, concentration1, concentration0);
    }

    @Override
    protected Law law(Values values) {
        return new Urn(values.get(TOTAL_COUNT), values.get(CONCENTRATION1), values.get(CONCENTRATION0));
    }

    @Override
    protected Term slope(Member member, Term k) {
        Term failures = member.get(TOTAL_COUNT).minus(k);
        return k.plus(member.get(CONCENTRATION1))
                .digamma()
                .minus(k.plus(1).digamma())
                .minus(failures.plus(member.get(CONCENTRATION0)).digamma())
                .plus(failures.plus(1).digamma());
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term k) {
        Term failures = member.get(TOTAL_COUNT).minus(k);
        if (parameter.equals(TOTAL_COUNT)) {
            return failures.plus(1)
                    .digammaRise(k)
                    .minus(failures.plus(member.get(CONCENTRATION0)).digammaRise(k.plus(member.get(CONCENTRATION1))));
        }
        return member.get(parameter)
                .digammaRise(parameter.equals(CONCENTRATION1) ? k : failures)
                .minus(total(member).digammaRise(member.get(TOTAL_COUNT)));
    }

    @Override
    protected Term drift(Member member, Parameter parameter, Term k) {
        if (parameter.equals(TOTAL_COUNT)) {
            throw noGradient("a tail's dependence on " + parameter);
        }
        return member.numericDrift(parameter, k);
    }

    @Override
    protected Term meanOf(Member member) {
        return member.get(TOTAL_COUNT).times(member.get(CONCENTRATION1).over(total(member)));
    }

    @Override
    protected Term varianceOf(Member member) {
        Term total = total(member);
        return meanOf(member)
                .times(member.get(CONCENTRATION0).over(total))
                .times(total.plus(member.get(TOTAL_COUNT)).over(total.plus(1)));
    }

    @Override
    protected Term modeOf(Member member) {
        Term n = member.get(TOTAL_COUNT);
        Term excess = total(member).minus(2);
        Term inside = n.plus(1)
                .times(member.get(CONCENTRATION1).minus(1))
                .over(excess)
                .floor()
                .max(Term.of(0))
                .min(n);
        return where(
                excess.isAbove(0), inside, where(member.get(CONCENTRATION1).isAbove(member.get(CONCENTRATION0)), n, 0));
    }

    @Override
    protected Term entropyOf(Member member) {
        return member.summedEntropy();
    }

    @Override
    protected boolean hasSlowTails(Member member) {
        return Checks.firstTrue(member.get(TOTAL_COUNT).isAbove(256)) >= 0;
    }

    private static Term total(Member member) {
        return member.get(CONCENTRATION1).plus(member.get(CONCENTRATION0));
    }

    private static final class Urn extends CountLaw {
        private final double a;
        private final double b;

        Urn(double n, double a, double b) {
            super(n);
            this.a = a;
            this.b = b;
        }

        @Override
        public double logDensity(double k) {
            return Counts.logBetaBinomial(k, high(), a, b);
        }

        @Override
        public double tail(double k, Tail tail) {
            return Counts.betaBinomialTail(k, high(), a, b, tail);
        }

        @Override
        protected double guess(double p) {
            // The beta with the same mean and variance as the share of successes.
            double shrink = Math.max(high() - 1, 1) / (a + b + high());
            return high() * new IncompleteBeta(a * shrink, b * shrink).guess(p);
        }

        @Override
        protected double draw(Draws draws) {
            return draws.binomial(high(), Chance.ofLogit(draws.logitBeta(a, b)));
        }
    }
}
