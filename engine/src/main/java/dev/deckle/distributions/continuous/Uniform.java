package dev.deckle.distributions.continuous;

import static dev.deckle.distributions.Term.where;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Law;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.Question;
import dev.deckle.distributions.scalar.ScalarDistribution;
import dev.deckle.distributions.scalar.Values;
import dev.deckle.ops.Logic;
import dev.deckle.special.Draws;
import dev.deckle.special.Tail;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The uniform distribution on an interval. */
public final class Uniform extends ScalarDistribution {
    public static final Parameter LOW = Parameter.tensor("low", Range.REAL)
            .orElse(0.0)
            .means("a", "the least value")
            .example(0, -5, 0.4);
    public static final Parameter HIGH = Parameter.tensor("high", Range.REAL)
            .orElse(1.0)
            .means("b", "the greatest value")
            .example(1, 0.5, 5);
    public static final Family<Uniform> FAMILY = Family.named("Uniform", Uniform.class, Uniform::new)
            .models("A quantity of which only the limits are known, such as a rounding error.")
            .formula("\\frac{1}{b-a}")
            .support(Support.continuous("from low to high", "a \\le x \\le b"))
            .parameters(LOW, HIGH)
            .check(parameters -> Checks.below(parameters, LOW, HIGH))
            .derives("range", "The width of the interval, high - low.", Uniform::range)
            .fits(observed -> Map.of(LOW, observed.min(), HIGH, observed.max()))
            .build();

    private Uniform(Parameters parameters) {
        super(parameters);
    }

    public static Uniform of(double low, double high) {
        return FAMILY.create(low, high);
    }

    public static Uniform of(TensorLike low, TensorLike high) {
        return FAMILY.create(low, high);
    }

    public Tensor range() {
        return statistic(width(read()), dtype());
    }

    @Override
    protected Law law(Values values) {
        return new Flat(values.get(LOW), values.get(HIGH));
    }

    @Override
    protected Term slope(Member member, Term x) {
        return Term.of(0);
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term x) {
        return Term.of(parameter.equals(LOW) ? 1 : -1).over(width(member));
    }

    @Override
    protected Term drift(Member member, Parameter parameter, Term x) {
        return (parameter.equals(LOW) ? member.get(HIGH).minus(x) : x.minus(member.get(LOW))).over(width(member));
    }

    @Override
    protected Term meanOf(Member member) {
        return member.get(LOW).plus(member.get(HIGH)).times(0.5);
    }

    @Override
    protected Term varianceOf(Member member) {
        return width(member).square().over(12);
    }

    @Override
    protected Term stddevOf(Member member) {
        return width(member).over(Math.sqrt(12));
    }

    @Override
    protected Term modeOf(Member member) {
        return Term.of(NaN);
    }

    @Override
    protected Term entropyOf(Member member) {
        return width(member).log();
    }

    @Override
    protected @Nullable Term divergence(Member member, ScalarDistribution other) {
        if (!(other instanceof Uniform)) {
            return null;
        }
        Member to = other.read();
        Tensor sticksOut =
                Logic.or(member.get(LOW).isBelow(to.get(LOW)), member.get(HIGH).isAbove(to.get(HIGH)));
        return where(sticksOut, POSITIVE_INFINITY, width(to).logRatio(width(member)));
    }

    private static Term width(Member member) {
        return member.get(HIGH).minus(member.get(LOW));
    }

    private static final class Flat extends Law {
        private final double width;
        private final double logDensity;

        Flat(double low, double high) {
            super(low, high);
            width = high - low;
            logDensity = 0 - Math.log(width);
        }

        @Override
        protected boolean isCostly(Question question) {
            return false;
        }

        @Override
        public double logDensity(double x) {
            return logDensity;
        }

        @Override
        public double prob(double x) {
            return x >= low() && x <= high() ? 1 / width : super.prob(x);
        }

        @Override
        public double tail(double x, Tail tail) {
            return tail.of((x - low()) / width, (high() - x) / width);
        }

        @Override
        protected double invert(double p) {
            return p <= 0.5 ? Math.fma(p, width, low()) : Math.fma(p - 1, width, high());
        }

        @Override
        protected double draw(Draws draws) {
            return low() + width * draws.uniform();
        }
    }
}
