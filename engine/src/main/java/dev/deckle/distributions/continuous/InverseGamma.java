package dev.deckle.distributions.continuous;

import static dev.deckle.distributions.Term.where;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;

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
import dev.deckle.special.IncompleteGamma;
import dev.deckle.special.Inversion;
import dev.deckle.special.Special;
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;

/** The reciprocal of a gamma variable. */
public final class InverseGamma extends ScalarDistribution {
    public static final Parameter CONCENTRATION = Parameter.tensor("concentration", Range.POSITIVE)
            .means("\\alpha", "the shape; the smaller, the heavier the tail")
            .example(3, 0.5, 20);
    public static final Parameter SCALE = Parameter.tensor("scale", Range.POSITIVE)
            .orElse(1.0)
            .means("\\beta", "the rate of the gamma variable, which stretches this one")
            .example(2, 0.1, 10);
    public static final Family<InverseGamma> FAMILY = Family.named(
                    "InverseGamma", InverseGamma.class, InverseGamma::new)
            .models("One over a gamma draw: the usual prior for the variance of a normal.")
            .formula("\\frac{\\beta^\\alpha}{\\Gamma(\\alpha)} x^{-\\alpha-1} e^{-\\beta/x}")
            .support(Support.POSITIVE)
            .parameters(CONCENTRATION, SCALE)
            .build();

    private InverseGamma(Parameters parameters) {
        super(parameters);
    }

    public static InverseGamma of(double concentration, double scale) {
        return FAMILY.create(concentration, scale);
    }

    public static InverseGamma of(TensorLike concentration, TensorLike scale) {
        return FAMILY.create(concentration, scale);
    }

    @Override
    protected Law law(Values values) {
        return new Reciprocal(values.get(CONCENTRATION), values.get(SCALE));
    }

    @Override
    protected Term slope(Member member, Term x) {
        return member.get(SCALE)
                .over(x)
                .minus(member.get(CONCENTRATION).plus(1))
                .over(x);
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term x) {
        return parameter.equals(SCALE)
                ? member.get(CONCENTRATION).over(member.get(SCALE)).minus(x.reciprocal())
                : member.get(SCALE).logRatio(x).minus(member.get(CONCENTRATION).digamma());
    }

    @Override
    protected Term drift(Member member, Parameter parameter, Term x) {
        return parameter.equals(SCALE) ? x.over(member.get(SCALE)) : member.numericDrift(parameter, x);
    }

    @Override
    protected Term meanOf(Member member) {
        return where(
                member.get(CONCENTRATION).isAbove(1),
                member.get(SCALE).over(member.get(CONCENTRATION).minus(1)),
                NaN);
    }

    @Override
    protected Term varianceOf(Member member) {
        return stddevOf(member).square();
    }

    @Override
    protected Term stddevOf(Member member) {
        return where(
                member.get(CONCENTRATION).isAbove(2),
                meanOf(member).over(member.get(CONCENTRATION).minus(2).sqrt()),
                NaN);
    }

    @Override
    protected Term modeOf(Member member) {
        return member.get(SCALE).over(member.get(CONCENTRATION).plus(1));
    }

    @Override
    protected Term entropyOf(Member member) {
        return Divergences.entropyOfLogGamma(member.get(CONCENTRATION))
                .minus(member.get(CONCENTRATION).digamma())
                .plus(member.get(SCALE).log());
    }

    private static final class Reciprocal extends Law {
        private final double shape;
        private final double scale;
        private final IncompleteGamma gamma;

        Reciprocal(double shape, double scale) {
            super(0, POSITIVE_INFINITY);
            this.shape = shape;
            this.scale = scale;
            gamma = new IncompleteGamma(shape);
        }

        @Override
        public double logDensity(double x) {
            return x == 0 ? NEGATIVE_INFINITY : gamma.logKernel(scale / x, Special.logRatio(scale, x)) - Math.log(x);
        }

        @Override
        public double tail(double x, Tail tail) {
            return gamma.tail(scale / x, Special.logRatio(scale, x), tail.mirror());
        }

        @Override
        protected double invert(double p) {
            return Inversion.quantile(this, p, scale / gamma.guess(p, false));
        }

        @Override
        protected double draw(Draws draws) {
            return shape < 1 ? Math.exp(Math.log(scale) - draws.logGamma(shape)) : scale / draws.gamma(shape);
        }
    }
}
