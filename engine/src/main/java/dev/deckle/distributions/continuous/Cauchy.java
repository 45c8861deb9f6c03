package dev.deckle.distributions.continuous;

import static dev.deckle.special.Special.LOG_2;
import static dev.deckle.special.Special.LOG_PI;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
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

/** The Cauchy, or Lorentz, distribution. */
public final class Cauchy extends LocationScale {
    public static final Parameter LOC = loc("x_0", "the median");
    public static final Parameter SCALE = scale("\\gamma", "the distance from the median to either quartile");
    public static final Family<Cauchy> FAMILY = Family.named("Cauchy", Cauchy.class, Cauchy::new)
            .models("The ratio of two normal draws: a bell with tails so heavy that it has no mean.")
            .formula("\\frac{1}{\\pi\\gamma\\left(1 + \\left(\\frac{x-x_0}{\\gamma}\\right)^2\\right)}")
            .support(Support.REAL)
            .parameters(LOC, SCALE)
            .build();

    private Cauchy(Parameters parameters) {
        super(parameters, LOC, SCALE);
    }

    public static Cauchy of(double loc, double scale) {
        return FAMILY.create(loc, scale);
    }

    public static Cauchy of(TensorLike loc, TensorLike scale) {
        return FAMILY.create(loc, scale);
    }

    @Override
    protected Law law(Values values) {
        return new Lorentzian(values.get(LOC), values.get(SCALE));
    }

    @Override
    Term standardSlope(Member member, Term z) {
        return standardSlope(z);
    }

    static Term standardSlope(Term z) {
        return z.times(-2).over(z.square().plus(1));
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
        return member.get(SCALE).log().plus(2 * LOG_2 + LOG_PI);
    }

    @Override
    protected @Nullable Term divergence(Member member, ScalarDistribution other) {
        if (!(other instanceof Cauchy)) {
            return null;
        }
        Member to = other.read();
        Term unit = member.get(SCALE).sqrt().times(to.get(SCALE).sqrt()).times(2);
        Term shift = member.get(LOC).minus(to.get(LOC)).over(unit);
        return member.get(SCALE)
                .minus(to.get(SCALE))
                .over(unit)
                .square()
                .plus(shift.square())
                .log1p();
    }

    private static final class Lorentzian extends Standardized {
        Lorentzian(double loc, double scale) {
            super(NEGATIVE_INFINITY, loc, scale);
        }

        @Override
        double standardLogDensity(double z) {
            return -Special.log1pSquare(z) - LOG_PI;
        }

        @Override
        double standardTail(double z, Tail tail) {
            double beyond = Math.atan(1 / Math.abs(z)) / Math.PI;
            return z < 0 ? tail.ofLower(beyond) : tail.ofUpper(beyond);
        }

        @Override
        double standardQuantile(double p) {
            double smaller = Math.min(p, 1 - p);
            return smaller < 0.25
                    ? Math.copySign(1 / Math.tan(Math.PI * smaller), p - 0.5)
                    : Math.tan(Math.PI * (p - 0.5));
        }

        @Override
        double standardDraw(Draws draws) {
            return draws.cauchy();
        }
    }
}
