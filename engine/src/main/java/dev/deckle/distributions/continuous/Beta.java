package dev.deckle.distributions.continuous;

import static dev.deckle.distributions.Term.where;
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
import dev.deckle.ops.kernel.FloatRegisters;
import dev.deckle.ops.kernel.Lanes;
import dev.deckle.special.Chance;
import dev.deckle.special.Draws;
import dev.deckle.special.IncompleteBeta;
import dev.deckle.special.Inversion;
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The beta distribution. */
public final class Beta extends ScalarDistribution {
    public static final Parameter CONCENTRATION1 = Parameter.tensor("concentration1", Range.POSITIVE)
            .means("\\alpha", "the pull towards 1, like a count of successes")
            .example(2, 0.1, 20);
    public static final Parameter CONCENTRATION0 = Parameter.tensor("concentration0", Range.POSITIVE)
            .means("\\beta", "the pull towards 0, like a count of failures")
            .example(5, 0.1, 20);
    public static final Family<Beta> FAMILY = Family.named("Beta", Beta.class, Beta::new)
            .models("An unknown probability or proportion, such as a coin's bias after some tosses.")
            .formula("\\frac{x^{\\alpha-1}(1-x)^{\\beta-1}}{B(\\alpha, \\beta)}")
            .support(Support.UNIT)
            .parameters(
                    CONCENTRATION1,
                    CONCENTRATION0,
                    Parameter.VALIDATE_ARGS,
                    Parameter.ALLOW_NAN_STATS,
                    Parameter.FORCE_ZERO)
            .build();

    private Beta(Parameters parameters) {
        super(parameters);
    }

    public static Beta of(double concentration1, double concentration0) {
        return FAMILY.create(concentration1, concentration0);
    }

    public static Beta of(TensorLike concentration1, TensorLike concentration0) {
        return FAMILY.create(concentration1, concentration0);
    }

    @Override
    protected Law law(Values values) {
        return new Proportion(values.get(CONCENTRATION1), values.get(CONCENTRATION0));
    }

    @Override
    protected Term slope(Member member, Term x) {
        return member.get(CONCENTRATION1)
                .minus(1)
                .over(x)
                .minus(member.get(CONCENTRATION0).minus(1).over(x.complement()));
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term x) {
        Term a = member.get(CONCENTRATION1);
        Term b = member.get(CONCENTRATION0);
        return parameter.equals(CONCENTRATION1)
                ? x.log().plus(a.digammaRise(b))
                : x.negate().log1p().plus(b.digammaRise(a));
    }

    @Override
    protected Term drift(Member member, Parameter parameter, Term x) {
        return member.numericDrift(parameter, x);
    }

    @Override
    protected Term meanOf(Member member) {
        return member.get(CONCENTRATION1).over(total(member));
    }

    @Override
    protected Term varianceOf(Member member) {
        Term total = total(member);
        return meanOf(member).times(member.get(CONCENTRATION0).over(total)).over(total.plus(1));
    }

    @Override
    protected Term modeOf(Member member) {
        Term towardsOne = member.get(CONCENTRATION1).minus(1);
        Term towardsZero = member.get(CONCENTRATION0).minus(1);
        return where(towardsOne.min(towardsZero).isAbove(0), towardsOne.over(towardsOne.plus(towardsZero)), NaN);
    }

    /** A beta variable is independent of the sum of the two gamma variables whose ratio it is. */
    @Override
    protected Term entropyOf(Member member) {
        Term a = member.get(CONCENTRATION1);
        Term b = member.get(CONCENTRATION0);
        Term ofLogit = Divergences.entropyOfLogGamma(a)
                .plus(Divergences.entropyOfLogGamma(b))
                .minus(Divergences.entropyOfLogGamma(total(member)));
        return ofLogit.minus(a.digammaRise(b)).minus(b.digammaRise(a));
    }

    @Override
    protected @Nullable Term divergence(Member member, ScalarDistribution other) {
        if (!(other instanceof Beta)) {
            return null;
        }
        Member to = other.read();
        Term divergence = Divergences.ofShapes(total(member), total(to)).negate();
        for (Parameter side : List.of(CONCENTRATION1, CONCENTRATION0)) {
            Term logMeanRatio =
                    member.get(side).over(total(member)).logRatio(to.get(side).over(total(to)));
            divergence = divergence
                    .plus(Divergences.ofShapes(member.get(side), to.get(side)))
                    .plus(to.get(side).times(Divergences.expm1mx(logMeanRatio)));
        }
        return divergence;
    }

    private static Term total(Member member) {
        return member.get(CONCENTRATION1).plus(member.get(CONCENTRATION0));
    }

    private static final class Proportion extends Law {

        private final double a;
        private final double b;
        private final IncompleteBeta beta;

        Proportion(double a, double b) {
            super(0, 1);
            this.a = a;
            this.b = b;
            beta = new IncompleteBeta(a, b);
        }

        @Override
        public double logDensity(double x) {
            return beta.logDensity(Chance.of(x));
        }

        @Override
        public double tail(double x, Tail tail) {
            return beta.tail(Chance.of(x), tail);
        }

        @Override
        protected double invert(double p) {
            return Inversion.quantile(this, p, beta.guess(p));
        }

        @Override
        protected double draw(Draws draws) {
            return draws.beta(a, b);
        }

        @Override
        protected Lanes.@Nullable FloatBlock floatLogProbs() {
            if (a + b > BetaFloats.MOST_SHAPE) {
                return null;
            }
            BetaFloats passes = new BetaFloats(this, (float) beta.logNormaliser(), (float) (a - 1), (float) (b - 1));
            return (x, results, from, to) -> FloatRegisters.run(passes, results, from, to, x);
        }
    }
}
