package dev.deckle.distributions.continuous;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.scalar.Law;
import dev.deckle.special.Draws;
import dev.deckle.special.IncompleteGamma;
import dev.deckle.special.Inversion;
import dev.deckle.special.Tail;

/** The law of a gamma variable. The log of the rate stands in wherever the rate times a point is out of range. */
final class GammaLaw extends Law {
    private final double shape;
    private final double rate;
    private final double logRate;
    private final IncompleteGamma gamma;

    GammaLaw(double shape, double rate, double logRate) {
        super(0, POSITIVE_INFINITY);
        this.shape = shape;
        this.rate = rate;
        this.logRate = logRate;
        gamma = new IncompleteGamma(shape);
    }

    @Override
    public double logDensity(double x) {
        double y = scaled(x);
        return gamma.logDensity(y, logScaled(x, y)) + logRate;
    }

    @Override
    public double tail(double x, Tail tail) {
        double y = scaled(x);
        return gamma.tail(y, logScaled(x, y), tail);
    }

    @Override
    protected double invert(double p) {
        return Inversion.quantile(this, p, unscaled(gamma.guess(p, true)));
    }

    @Override
    protected double draw(Draws draws) {
        return shape < 1 ? Math.exp(draws.logGamma(shape) - logRate) : unscaled(draws.gamma(shape));
    }

    @Override
    protected boolean drawBlock(Draws draws, double[] results, int count) {
        if (shape < 1 || !isNormal(rate)) {
            return false;
        }
        draws.gammas(shape, results, count);
        for (int i = 0; i < count; i++) {
            results[i] /= rate;
        }
        return true;
    }

    private double scaled(double x) {
        return isNormal(rate) ? x * rate : Math.exp(Math.log(x) + logRate);
    }

    private double unscaled(double y) {
        return isNormal(rate) ? y / rate : Math.exp(Math.log(y) - logRate);
    }

    private double logScaled(double x, double y) {
        return isNormal(y) ? Math.log(y) : Math.log(x) + logRate;
    }

    private static boolean isNormal(double x) {
        return x >= Double.MIN_NORMAL && x <= Double.MAX_VALUE;
    }
}
