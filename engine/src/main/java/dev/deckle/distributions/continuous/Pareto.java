package dev.deckle.distributions.continuous;

import static dev.deckle.distributions.Term.where;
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
import dev.deckle.special.Special;
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;
import org.jspecify.annotations.Nullable;

/** The Pareto distribution of the first kind. */
public final class Pareto extends ScalarDistribution {
    public static final Parameter CONCENTRATION = Parameter.tensor("concentration", Range.POSITIVE)
            .means("\\alpha", "the tail's exponent; the smaller, the heavier")
            .example(3, 0.5, 10);
    public static final Parameter SCALE =
            LocationScale.scale("x_m", "the least value").orElse(1.0);
    public static final Family<Pareto> FAMILY = Family.named("Pareto", Pareto.class, Pareto::new)
            .models("A power law, in which a few cases hold most of the total: fortunes, or the sizes of cities.")
            .formula("\\frac{\\alpha\\, x_m^\\alpha}{x^{\\alpha+1}}")
            .support(Support.continuous("scale and above", "x \\ge x_m"))
            .parameters(CONCENTRATION, SCALE)
            .build();

    private Pareto(Parameters parameters) {
        super(parameters);
    }

    public static Pareto of(double concentration, double scale) {
        return FAMILY.create(concentration, scale);
    }

    public static Pareto of(TensorLike concentration, TensorLike scale) {
        return FAMILY.create(concentration, scale);
    }

    @Override
    protected Law law(Values values) {
        return new PowerLaw(values.get(CONCENTRATION), values.get(SCALE));
    }

    @Override
    protected Term slope(Member member, Term x) {
        return member.get(CONCENTRATION).plus(1).negate().over(x);
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term x) {
        return parameter.equals(SCALE)
                ? member.get(CONCENTRATION).over(member.get(SCALE))
                : member.get(CONCENTRATION).reciprocal().minus(x.logRatio(member.get(SCALE)));
    }

    @Override
    protected Term drift(Member member, Parameter parameter, Term x) {
        return parameter.equals(SCALE)
                ? x.over(member.get(SCALE))
                : x.times(member.get(SCALE).logRatio(x)).over(member.get(CONCENTRATION));
    }

    @Override
    protected Term meanOf(Member member) {
        return where(
                member.get(CONCENTRATION).isAbove(1),
                member.get(SCALE)
                        .times(member.get(CONCENTRATION)
                                .over(member.get(CONCENTRATION).minus(1))),
                POSITIVE_INFINITY);
    }

    @Override
    protected Term varianceOf(Member member) {
        return stddevOf(member).square();
    }

    @Override
    protected Term stddevOf(Member member) {
        Term shape = member.get(CONCENTRATION);
        return where(
                shape.isAbove(2),
                member.get(SCALE)
                        .over(shape.minus(1))
                        .times(shape.over(shape.minus(2)).sqrt()),
                POSITIVE_INFINITY);
    }

    @Override
    protected Term modeOf(Member member) {
        return member.get(SCALE);
    }

    @Override
    protected Term entropyOf(Member member) {
        return member.get(SCALE)
                .logRatio(member.get(CONCENTRATION))
                .plus(member.get(CONCENTRATION).reciprocal())
                .plus(1);
    }

    @Override
    protected @Nullable Term divergence(Member member, ScalarDistribution other) {
        if (!(other instanceof Pareto)) {
            return null;
        }
        Member to = other.read();
        Term ofScales = to.get(CONCENTRATION).times(member.get(SCALE).logRatio(to.get(SCALE)));
        Term ofShapes = Divergences.expm1mx(to.get(CONCENTRATION).logRatio(member.get(CONCENTRATION)));
        return where(member.get(SCALE).isBelow(to.get(SCALE)), POSITIVE_INFINITY, ofScales.plus(ofShapes));
    }

    private static final class PowerLaw extends Law {
        private final double shape;
        private final double constant;

        PowerLaw(double shape, double scale) {
            super(scale, POSITIVE_INFINITY);
            this.shape = shape;
            constant = Special.logRatio(shape, scale);
        }

        @Override
        public double logDensity(double x) {
            return constant - (shape + 1) * Special.logRatio(x, low());
        }

        @Override
        public double tail(double x, Tail tail) {
            double log = Special.logRatio(x, low());
            return tail.ofHazard(shape * log, () -> Math.log(shape) + Math.log(log));
        }

        @Override
        protected double invert(double p) {
            return Special.timesExp(low(), -Special.log1p(-p) / shape);
        }

        @Override
        protected double draw(Draws draws) {
            return Special.timesExp(low(), draws.exponential() / shape);
        }
    }
}
