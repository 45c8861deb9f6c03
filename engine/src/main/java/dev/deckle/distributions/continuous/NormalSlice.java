package dev.deckle.distributions.continuous;

import dev.deckle.distributions.scalar.Answers;
import dev.deckle.distributions.scalar.Law;
import dev.deckle.special.Draws;
import dev.deckle.special.Inversion;
import dev.deckle.special.Quadrature;
import dev.deckle.special.Special;
import dev.deckle.special.StandardNormal;
import dev.deckle.special.Tail;
import java.util.function.DoubleUnaryOperator;

/**
 * The law of a truncated normal. Everything is measured from the mode, in standard deviations, so nothing underflows
 * however far out the interval is, and nothing cancels however narrow.
 */
final class NormalSlice extends Law {
    /** The moments leave out where the log density is this far below its peak. */
    private static final double NEGLIGIBLE_FALL = 46;

    private static final Quadrature RULE = new Quadrature(24);

    private final double loc;
    private final double scale;
    private final double mode;
    private final double modeScore;
    private final double mass;
    private final double logPeak;

    NormalSlice(double loc, double scale, double low, double high) {
        super(low, high);
        this.loc = loc;
        this.scale = scale;
        mode = nearestLoc(low, high);
        modeScore = standardize(mode);
        mass = scaledMass(low, high);
        logPeak = -Math.log(mass) - Math.log(scale);
    }

    @Override
    public double logDensity(double x) {
        return logPeak - fallAt(x);
    }

    @Override
    public double tail(double x, Tail tail) {
        double share = scaledMass(low(), x) / mass;
        double fall = fallAt(nearestLoc(low(), x));
        if (share * Math.exp(-fall) <= 0.5) {
            return tail.ofLower(share, -fall);
        }
        return tail.ofUpper(scaledMass(x, high()) / mass, -fallAt(nearestLoc(x, high())));
    }

    @Override
    protected double invert(double p) {
        double from = standardize(low());
        double to = standardize(high());
        if (modeScore == 0 && p >= 0.25 && p <= 0.75) {
            double erf =
                    (1 - p) * Special.erf(from / StandardNormal.SQRT_2) + p * Special.erf(to / StandardNormal.SQRT_2);
            return loc + scale * StandardNormal.SQRT_2 * Special.erfinv(erf);
        }
        return Inversion.quantile(this, p, guess(p, from, to));
    }

    private double guess(double p, double from, double to) {
        if (Math.abs(modeScore) > 30) {
            // This far out it is nearly exponential.
            double fall = fallAt(modeScore > 0 ? high() : low());
            return mode - scale / modeScore * Special.log1p((modeScore > 0 ? p : 1 - p) * Special.expm1(-fall));
        }
        Tail side = modeScore > 0 || (modeScore == 0 && p > 0.5) ? Tail.UPPER : Tail.LOWER;
        double z =
                StandardNormal.quantile((1 - p) * StandardNormal.tail(from, side) + p * StandardNormal.tail(to, side));
        return loc + scale * (side.isLower() ? z : -z);
    }

    @Override
    protected double draw(Draws draws) {
        if (modeScore == 0 && mass > 1) {
            // At least two in five normal draws fall inside.
            while (true) {
                double x = loc + scale * draws.normal();
                if (x >= low() && x <= high()) {
                    return x;
                }
            }
        }
        boolean upwards = mode == low() || (mode != high() && draws.uniform() * mass < scaledMass(mode, high()));
        double width = (upwards ? high() - mode : mode - low()) / scale;
        return mode + (upwards ? scale : -scale) * draws.normalExcess(Math.abs(modeScore), width);
    }

    /** The mean of a power of the distance above the mode. */
    double moment(int power) {
        double reach =
                2 * NEGLIGIBLE_FALL / (Math.abs(modeScore) + Math.hypot(modeScore, Math.sqrt(2 * NEGLIGIBLE_FALL)));
        double from = Math.max(-reach, offset(low()));
        double to = Math.min(reach, offset(high()));
        return weighted(
                isNarrow() ? Quadrature.SHORT : RULE,
                t -> power == 1 ? t : power == 2 ? t * t : Math.pow(t, power),
                from,
                to);
    }

    /** Whether the density is nearly level. */
    private boolean isNarrow() {
        double width = (high() - low()) / scale;
        return width * (Math.abs(modeScore) + width) < 0.5;
    }

    /**
     * On a narrow interval, the drift in the scale or else in the mean, as the integral of the score from the nearer end.
     * On any other it is NaN.
     */
    Answers narrowDrift(boolean inScale) {
        if (!isNarrow()) {
            return x -> Double.NaN;
        }
        double mean = moment(1);
        double square = moment(2);
        DoubleUnaryOperator score = inScale ? t -> t * t - square + 2 * modeScore * (t - mean) : t -> t - mean;
        return x -> weighted(Quadrature.SHORT, score, offset(x), offset(x - low() < high() - x ? low() : high()))
                * mass
                * Math.exp(fallAt(x));
    }

    private double weighted(Quadrature rule, DoubleUnaryOperator ofOffset, double from, double to) {
        return rule.integrate(t -> ofOffset.applyAsDouble(t) * (Math.exp(-fall(t)) / mass), from, to);
    }

    private double offset(double x) {
        return (x - mode) / scale;
    }

    private double fallAt(double x) {
        return fall(offset(x));
    }

    private double fall(double offset) {
        return offset * (modeScore + offset / 2);
    }

    private double scaledMass(double from, double to) {
        return StandardNormal.scaledMass(standardize(from), standardize(to), (to - from) / scale);
    }

    private double nearestLoc(double from, double to) {
        return Math.max(from, Math.min(to, loc));
    }

    private double standardize(double x) {
        return (x - loc) / scale;
    }
}
