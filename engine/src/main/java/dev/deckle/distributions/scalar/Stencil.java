package dev.deckle.distributions.scalar;

import static dev.deckle.special.Special.LOG_2;
import static dev.deckle.tensor.DType.FLOAT64;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Parameter;
import dev.deckle.special.Tail;
import java.util.function.Function;

/** A law with its neighbours along one parameter, from which the derivative of its tails follows by differences. */
final class Stencil extends Law {
    /** The central difference of eighth order. */
    private static final double[] WEIGHTS = {4.0 / 5, -1.0 / 5, 4.0 / 105, -1.0 / 280};

    private final Law centre;
    private final Law[] above = new Law[WEIGHTS.length];
    private final Law[] below = new Law[WEIGHTS.length];
    private final double step;

    Stencil(Function<Values, Law> maker, Values values, Parameter parameter) {
        super(NEGATIVE_INFINITY, POSITIVE_INFINITY);
        centre = maker.apply(values);
        double value = Math.min(values.get(parameter), 1e300);
        // A shape must move by about its square root to change the law.
        double reach = Math.min(value, Math.sqrt(value));
        // A power of two, so that the neighbours are spaced exactly.
        step = Math.max(Math.scalb(1.0, Math.getExponent(reach) - 6), Math.ulp(value) * 2);
        for (int i = 0; i < WEIGHTS.length; i++) {
            above[i] = maker.apply(values.with(parameter, value + (i + 1) * step));
            below[i] = maker.apply(values.with(parameter, value - (i + 1) * step));
        }
    }

    /** Minus the derivative of the cdf, over the density. */
    double drift(double x) {
        Tail side = Tail.LOG_LOWER;
        double logTail = centre.cumulative(x, side);
        if (logTail > -LOG_2) {
            side = Tail.LOG_UPPER;
            logTail = centre.cumulative(x, side);
        }
        if (logTail == NEGATIVE_INFINITY) {
            return 0;
        }
        double rise = 0;
        for (int i = 0; i < WEIGHTS.length; i++) {
            rise += WEIGHTS[i] * (above[i].cumulative(x, side) - below[i].cumulative(x, side));
        }
        return (side.isLower() ? -rise : rise) / step * Math.exp(logTail - centre.logProb(x));
    }

    @Override
    public double logDensity(double x) {
        return centre.logProb(x);
    }

    @Override
    public double tail(double x, Tail tail) {
        return centre.cumulative(x, tail);
    }

    @Override
    protected double invert(double p) {
        return centre.quantile(p, FLOAT64);
    }
}
