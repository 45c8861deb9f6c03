package dev.deckle.distributions.continuous;

import static dev.deckle.special.Special.LOG_SQRT_2_PI;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Observations;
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
import dev.deckle.special.StandardNormal;
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The exponential of a normal variable. */
public final class LogNormal extends LogLocationScale {
    public static final Parameter LOC = Parameter.tensor("loc", Range.REAL)
            .means("\\mu", "the mean of the log")
            .example(0, -2, 2);
    public static final Parameter SCALE = Parameter.tensor("scale", Range.POSITIVE)
            .means("\\sigma", "the standard deviation of the log")
            .example(0.5, 0.05, 2);
    public static final Family<LogNormal> FAMILY = Family.named("LogNormal", LogNormal.class, LogNormal::new)
            .models("A product of many small independent factors, such as an income or the size of a file.")
            .formula("\\frac{1}{x\\sigma\\sqrt{2\\pi}} \\exp\\left(-\\frac{(\\ln x-\\mu)^2}{2\\sigma^2}\\right)")
            .support(Support.POSITIVE)
            .parameters(LOC, SCALE)
            .fits(LogNormal::estimate)
            .build();

    private LogNormal(Parameters parameters) {
        super(parameters, LOC, SCALE);
    }

    public static LogNormal of(double loc, double scale) {
        return FAMILY.create(loc, scale);
    }

    public static LogNormal of(TensorLike loc, TensorLike scale) {
        return FAMILY.create(loc, scale);
    }

    private static Map<Parameter, Term> estimate(Observations observed) {
        Term logs = observed.within(Range.POSITIVE).values().log();
        return Map.of(LOC, observed.mean(logs), SCALE, observed.spread(logs));
    }

    @Override
    protected Law law(Values values) {
        return new Growth(values.get(LOC), values.get(SCALE));
    }

    @Override
    Term pull(Term z) {
        return z;
    }

    @Override
    protected Term bend(Member member, Term x, Term growth) {
        return growth.over(member.get(SCALE)).square().times(-0.5);
    }

    @Override
    protected Term meanOf(Member member) {
        return member.get(LOC).plus(member.get(SCALE).square().times(0.5)).exp();
    }

    @Override
    protected Term varianceOf(Member member) {
        return stddevOf(member).square();
    }

    @Override
    protected Term stddevOf(Member member) {
        Term square = member.get(SCALE).square();
        return member.get(LOC)
                .plus(square)
                .exp()
                .times(square.negate().expm1().negate().sqrt());
    }

    @Override
    protected Term modeOf(Member member) {
        return member.get(LOC).minus(member.get(SCALE).square()).exp();
    }

    @Override
    protected Term entropyOf(Member member) {
        return member.get(LOC).plus(member.get(SCALE).log()).plus(0.5 + LOG_SQRT_2_PI);
    }

    @Override
    protected @Nullable Term divergence(Member member, ScalarDistribution other) {
        if (!(other instanceof LogNormal)) {
            return null;
        }
        Member to = other.read();
        return Normal.divergence(member.get(LOC).minus(to.get(LOC)), member.get(SCALE), to.get(SCALE));
    }

    private static final class Growth extends Law {
        private final double loc;
        private final double scale;
        private final double constant;

        Growth(double loc, double scale) {
            super(0, POSITIVE_INFINITY);
            this.loc = loc;
            this.scale = scale;
            constant = -Math.log(scale) - LOG_SQRT_2_PI;
        }

        @Override
        public double logDensity(double x) {
            double log = Math.log(x);
            double z = (log - loc) / scale;
            return x == 0 ? log : constant - log - 0.5 * z * z;
        }

        @Override
        public double tail(double x, Tail tail) {
            return StandardNormal.tail((Math.log(x) - loc) / scale, tail);
        }

        @Override
        protected double invert(double p) {
            return Math.exp(loc + scale * StandardNormal.quantile(p));
        }

        @Override
        protected double draw(Draws draws) {
            return Math.exp(loc + scale * draws.normal());
        }
    }
}
