package dev.deckle.distributions.continuous;

import static dev.deckle.special.Special.LOG_2;
import static dev.deckle.special.Special.LOG_PI;
import static java.lang.Double.NaN;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Law;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.Values;
import dev.deckle.special.Draws;
import dev.deckle.special.Special;
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;

/** The upper half of a Cauchy distribution. */
public final class HalfCauchy extends LocationScale {
    public static final Parameter LOC = loc("x_0", "the least value");
    public static final Parameter SCALE = scale("\\gamma", "the distance from the least value to the median");
    public static final Family<HalfCauchy> FAMILY = Family.named("HalfCauchy", HalfCauchy.class, HalfCauchy::new)
            .models("A size that is probably modest but could be enormous, often the prior for a scale.")
            .formula("\\frac{2}{\\pi\\gamma\\left(1 + \\left(\\frac{x-x_0}{\\gamma}\\right)^2\\right)}")
            .support(Support.continuous("loc and above", "x \\ge x_0"))
            .parameters(LOC, SCALE)
            .build();

    private HalfCauchy(Parameters parameters) {
        super(parameters, LOC, SCALE);
    }

    public static HalfCauchy of(double loc, double scale) {
        return FAMILY.create(loc, scale);
    }

    public static HalfCauchy of(TensorLike loc, TensorLike scale) {
        return FAMILY.create(loc, scale);
    }

    @Override
    protected Law law(Values values) {
        return new Folded(values.get(LOC), values.get(SCALE));
    }

    @Override
    Term standardSlope(Member member, Term z) {
        return Cauchy.standardSlope(z);
    }

    @Override
    protected Term meanOf(Member member) {
        return Term.of(NaN);
    }

    @Override
    protected Term stddevOf(Member member) {
        return Term.of(NaN);
    }

    @Override
    protected Term entropyOf(Member member) {
        return member.get(SCALE).log().plus(LOG_2 + LOG_PI);
    }

    private static final class Folded extends Standardized {
        private static final double RIGHT_ANGLE = Math.PI / 2;

        Folded(double loc, double scale) {
            super(loc, loc, scale);
        }

        @Override
        double standardLogDensity(double z) {
            return LOG_2 - LOG_PI - Special.log1pSquare(z);
        }

        @Override
        double standardTail(double z, Tail tail) {
            return z < 1 ? tail.ofLower(Math.atan(z) / RIGHT_ANGLE) : tail.ofUpper(Math.atan(1 / z) / RIGHT_ANGLE);
        }

        @Override
        double standardQuantile(double p) {
            return p < 0.5 ? Math.tan(RIGHT_ANGLE * p) : 1 / Math.tan(RIGHT_ANGLE * (1 - p));
        }

        @Override
        double standardDraw(Draws draws) {
            return Math.abs(draws.cauchy());
        }
    }
}
