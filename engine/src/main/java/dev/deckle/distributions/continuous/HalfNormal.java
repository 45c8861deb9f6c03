package dev.deckle.distributions.continuous;

import static dev.deckle.special.Special.LOG_2;
import static dev.deckle.special.Special.LOG_SQRT_2_PI;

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
import dev.deckle.special.StandardNormal;
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The absolute value of a normal variable with mean 0. */
public final class HalfNormal extends LocationScale {
    public static final Parameter SCALE = scale("\\sigma", "the standard deviation of the normal before it is folded");
    public static final Family<HalfNormal> FAMILY = Family.named("HalfNormal", HalfNormal.class, HalfNormal::new)
            .models("The size of a normal error, whatever its sign.")
            .formula("\\frac{\\sqrt{2}}{\\sigma\\sqrt{\\pi}} \\exp\\left(-\\frac{x^2}{2\\sigma^2}\\right)")
            .support(Support.NON_NEGATIVE)
            .parameters(SCALE)
            .fits(observed -> Map.of(
                    SCALE,
                    observed.mean(observed.within(Range.NON_NEGATIVE).values().square())
                            .sqrt()))
            .build();

    private HalfNormal(Parameters parameters) {
        super(parameters, Normal.LOC, SCALE);
    }

    public static HalfNormal of(double scale) {
        return FAMILY.create(scale);
    }

    public static HalfNormal of(TensorLike scale) {
        return FAMILY.create(scale);
    }

    @Override
    protected Law law(Values values) {
        return new Folded(values.get(SCALE));
    }

    @Override
    Term standardSlope(Member member, Term z) {
        return z.negate();
    }

    @Override
    protected Term meanOf(Member member) {
        return member.get(SCALE).times(Math.sqrt(2 / Math.PI));
    }

    @Override
    protected Term stddevOf(Member member) {
        return member.get(SCALE).times(Math.sqrt(1 - 2 / Math.PI));
    }

    @Override
    protected Term entropyOf(Member member) {
        return member.get(SCALE).log().plus(0.5 + LOG_SQRT_2_PI - LOG_2);
    }

    @Override
    protected @Nullable Term divergence(Member member, ScalarDistribution other) {
        return other instanceof HalfNormal
                ? Normal.divergence(Term.of(0), member.get(SCALE), other.read().get(SCALE))
                : null;
    }

    private static final class Folded extends Standardized {
        private static final double MEDIAN = 0.6745;

        Folded(double scale) {
            super(0, 0, scale);
        }

        @Override
        double standardLogDensity(double z) {
            return -0.5 * z * z + (LOG_2 - LOG_SQRT_2_PI);
        }

        @Override
        double standardTail(double z, Tail tail) {
            if (z < MEDIAN) {
                return tail.ofLower(Special.erf(z / StandardNormal.SQRT_2));
            }
            return tail == Tail.LOG_UPPER
                    ? LOG_2 + StandardNormal.tail(z, tail)
                    : tail.ofUpper(2 * StandardNormal.tail(z, Tail.UPPER));
        }

        @Override
        double standardQuantile(double p) {
            return p < 0.5 ? StandardNormal.SQRT_2 * Special.erfinv(p) : -StandardNormal.quantile((1 - p) / 2);
        }

        @Override
        double standardDraw(Draws draws) {
            return Math.abs(draws.normal());
        }
    }
}
