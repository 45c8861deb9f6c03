package dev.deckle.distributions.continuous;

import static dev.deckle.special.Special.EULER_GAMMA;
import static java.lang.Double.NEGATIVE_INFINITY;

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
import dev.deckle.special.Tail;
import dev.deckle.tensor.TensorLike;
import org.jspecify.annotations.Nullable;

/** The Gumbel distribution of maxima. */
public final class Gumbel extends LocationScale {
    public static final Parameter LOC = loc("\\mu", "the mode");
    public static final Parameter SCALE = scale("\\beta", "the spread");
    public static final Family<Gumbel> FAMILY = Family.named("Gumbel", Gumbel.class, Gumbel::new)
            .models("The largest of many draws, such as a river's highest level in a year.")
            .formula("\\frac{1}{\\beta} \\exp\\left(-z - e^{-z}\\right), \\quad z = \\frac{x-\\mu}{\\beta}")
            .support(Support.REAL)
            .parameters(LOC, SCALE)
            .build();

    private Gumbel(Parameters parameters) {
        super(parameters, LOC, SCALE);
    }

    public static Gumbel of(double loc, double scale) {
        return FAMILY.create(loc, scale);
    }

    public static Gumbel of(TensorLike loc, TensorLike scale) {
        return FAMILY.create(loc, scale);
    }

    @Override
    protected Law law(Values values) {
        return new Maximum(values.get(LOC), values.get(SCALE));
    }

    @Override
    Term standardSlope(Member member, Term z) {
        return z.negate().expm1();
    }

    @Override
    protected Term meanOf(Member member) {
        return member.get(LOC).plus(member.get(SCALE).times(EULER_GAMMA));
    }

    @Override
    protected Term stddevOf(Member member) {
        return member.get(SCALE).times(Math.PI / Math.sqrt(6));
    }

    @Override
    protected Term entropyOf(Member member) {
        return member.get(SCALE).log().plus(1 + EULER_GAMMA);
    }

    @Override
    protected @Nullable Term divergence(Member member, ScalarDistribution other) {
        if (!(other instanceof Gumbel)) {
            return null;
        }
        Member to = other.read();
        return divergence(
                member.get(SCALE).over(to.get(SCALE)),
                to.get(LOC).minus(member.get(LOC)).over(to.get(SCALE)));
    }

    /** The KL divergence given the ratio of the scales, and how far above the other mode is in its own scale. */
    static Term divergence(Term ratio, Term shift) {
        Term growth = shift.plus(ratio.plus(1).lgamma()).expm1();
        return growth.minus(shift).minus(ratio.log()).plus(ratio.minus(1).times(EULER_GAMMA));
    }

    private static final class Maximum extends Standardized {
        Maximum(double loc, double scale) {
            super(NEGATIVE_INFINITY, loc, scale);
        }

        @Override
        double standardLogDensity(double z) {
            return z == NEGATIVE_INFINITY ? z : -z - Math.exp(-z);
        }

        @Override
        double standardTail(double z, Tail tail) {
            return tail.mirror().ofHazard(Math.exp(-z), () -> -z);
        }

        @Override
        double standardQuantile(double p) {
            return 0 - Math.log(-Math.log(p));
        }

        @Override
        double standardDraw(Draws draws) {
            return -Math.log(draws.exponential());
        }
    }
}
