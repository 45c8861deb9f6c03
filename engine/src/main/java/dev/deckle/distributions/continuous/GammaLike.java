package dev.deckle.distributions.continuous;

import static dev.deckle.distributions.Term.where;
import static java.lang.Double.NaN;

import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.ScalarDistribution;
import org.jspecify.annotations.Nullable;

/** A gamma distribution, however its shape and rate are given. */
abstract class GammaLike extends ScalarDistribution {
    GammaLike(Parameters parameters) {
        super(parameters);
    }

    abstract Term shape(Member member);

    abstract Term rate(Member member);

    Term logRate(Member member) {
        return rate(member).log();
    }

    /** The derivative of the log density in the shape. */
    final Term shapeScore(Member member, Term x) {
        return x.log().plus(logRate(member)).minus(shape(member).digamma());
    }

    @Override
    protected Term slope(Member member, Term x) {
        return shape(member).minus(1).over(x).minus(rate(member));
    }

    @Override
    protected Term meanOf(Member member) {
        return shape(member).over(rate(member));
    }

    @Override
    protected Term varianceOf(Member member) {
        return meanOf(member).over(rate(member));
    }

    @Override
    protected Term stddevOf(Member member) {
        return shape(member).sqrt().over(rate(member));
    }

    @Override
    protected Term modeOf(Member member) {
        return where(shape(member).isAbove(1), shape(member).minus(1).over(rate(member)), NaN);
    }

    @Override
    protected Term entropyOf(Member member) {
        return Divergences.entropyOfLogGamma(shape(member))
                .plus(shape(member).digamma())
                .minus(logRate(member));
    }

    @Override
    protected @Nullable Term divergence(Member member, ScalarDistribution other) {
        if (!(other instanceof GammaLike gamma)) {
            return null;
        }
        Member to = other.read();
        Term otherShape = gamma.shape(to);
        Term logMeanRatio = meanOf(member).logRatio(gamma.meanOf(to));
        return Divergences.ofShapes(shape(member), otherShape)
                .plus(otherShape.times(Divergences.expm1mx(logMeanRatio)));
    }
}
