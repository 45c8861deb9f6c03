package dev.deckle.distributions.continuous;

import static dev.deckle.special.Special.LOG_2;
import static java.lang.Double.NEGATIVE_INFINITY;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Observations;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Law;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.ScalarDistribution;
import dev.deckle.distributions.scalar.Values;
import dev.deckle.special.Draws;
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Laplace, or double exponential, distribution. */
public final class Laplace extends LocationScale {
    public static final Parameter LOC = loc("\\mu", "the mean and median");
    public static final Parameter SCALE = scale("b", "the mean distance from loc");
    public static final Family<Laplace> FAMILY = Family.named("Laplace", Laplace.class, Laplace::new)
            .models(
                    "The difference of two exponential waits: errors with a sharp peak and more outliers than the normal's.")
            .formula("\\frac{1}{2b} \\exp\\left(-\\frac{|x-\\mu|}{b}\\right)")
            .support(Support.REAL)
            .parameters(LOC, SCALE)
            .fits(Laplace::estimate)
            .build();

    private Laplace(Parameters parameters) {
        super(parameters, LOC, SCALE);
    }

    public static Laplace of(double loc, double scale) {
        return FAMILY.create(loc, scale);
    }

    public static Laplace of(TensorLike loc, TensorLike scale) {
        return FAMILY.create(loc, scale);
    }

    private static Map<Parameter, Term> estimate(Observations observed) {
        Term median = observed.median();
        return Map.of(
                LOC,
                median,
                SCALE,
                observed.mean(observed.offsets(observed.values(), median).abs()));
    }

    @Override
    protected Law law(Values values) {
        return new Tent(values.get(LOC), values.get(SCALE));
    }

    @Override
    Term standardSlope(Member member, Term z) {
        return z.sign().negate();
    }

    @Override
    protected Term meanOf(Member member) {
        return member.get(LOC);
    }

    @Override
    protected Term stddevOf(Member member) {
        return member.get(SCALE).times(Math.sqrt(2));
    }

    @Override
    protected Term entropyOf(Member member) {
        return member.get(SCALE).log().plus(1 + LOG_2);
    }

    @Override
    protected @Nullable Term divergence(Member member, ScalarDistribution other) {
        if (!(other instanceof Laplace)) {
            return null;
        }
        Member to = other.read();
        Term shift = member.get(LOC).minus(to.get(LOC)).abs().over(member.get(SCALE));
        return Divergences.expm1mx(member.get(SCALE).logRatio(to.get(SCALE)))
                .plus(member.get(SCALE).over(to.get(SCALE)).times(Divergences.expm1mx(shift.negate())));
    }

    private static final class Tent extends Standardized {
        Tent(double loc, double scale) {
            super(NEGATIVE_INFINITY, loc, scale);
        }

        @Override
        double standardLogDensity(double z) {
            return -Math.abs(z) - LOG_2;
        }

        @Override
        double standardTail(double z, Tail tail) {
            Tail near = z < 0 ? tail : tail.mirror();
            return near == Tail.LOG_LOWER ? standardLogDensity(z) : near.ofLower(0.5, -Math.abs(z));
        }

        @Override
        double standardQuantile(double p) {
            return p <= 0.5 ? Math.log(2 * p) : -Math.log(2 * (1 - p));
        }

        @Override
        double standardDraw(Draws draws) {
            return Math.copySign(draws.exponential(), draws.uniform() - 0.5);
        }
    }
}
