package dev.deckle.distributions.composed;

import static dev.deckle.distributions.Term.where;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.bijectors.Bijector;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reshaping;
import dev.deckle.tensor.Tensor;

/**
 * The density at a preimage that a double cannot hold, as exp(-800), exp(800) and sigmoid(40) cannot. Near an end of the
 * inverse's image its slope is in proportion to the distance from that end, so its log still tells where the point is.
 * The density is carried there from a point that can be held.
 */
final class Saturation {
    /** Within this share of an end other than 0, rounding costs the distance three digits or more. */
    private static final double NEAR = 0x1p-10;

    /** What stands in for a point that has overflowed; its reciprocal stands in for one that has underflowed. */
    private static final double FAR = 0x1p400;

    /** A log density below this at the stand-in is falling faster than any power, and is as good as -inf beyond. */
    private static final double VANISHED = -1e100;

    private Saturation() {}

    static Term logDensity(Member base, Bijector.Preimage preimage) {
        Term log = base.logProb(preimage.x());
        if (preimage.link().saturates()) {
            log = nearEnd(base, preimage, NEGATIVE_INFINITY, log);
            log = nearEnd(base, preimage, POSITIVE_INFINITY, log);
        }
        return log;
    }

    private static Term nearEnd(Member base, Bijector.Preimage preimage, double infinity, Term plain) {
        Bijector link = preimage.link();
        Term x = preimage.x();
        Term limit = link.inverse(Term.of(infinity));
        Tensor endless = Logic.isInf(limit.tensor());
        Term end = where(endless, 0, limit);
        Term gap = x.minus(end).abs();
        Tensor near = Logic.where(
                endless,
                gap.isEqualTo(POSITIVE_INFINITY),
                gap.isBelow(end.abs().times(NEAR).max(Term.of(Double.MIN_NORMAL))));
        if (Checks.firstTrue(near) < 0) {
            return plain;
        }
        Term inwards = link.direction().times(-Math.signum(infinity));
        Term least = end.abs().times(0x1p-52).max(Term.of(1 / FAR));
        Term held = where(
                        endless,
                        limit.sign().times(FAR),
                        where(Logic.and(near, gap.isAbove(least)), x, end.plus(inwards.times(least))))
                .map(Reshaping::stopGradient);
        Term growth = preimage.linkLogDet().plus(link.forwardLogDet(held, 0));
        Tensor carried = Logic.and(
                Logic.and(near, Logic.isFinite(growth.tensor())),
                base.logProb(held).isAbove(VANISHED));
        return where(carried, base.logProbBeyond(held, end, growth), plain);
    }
}
