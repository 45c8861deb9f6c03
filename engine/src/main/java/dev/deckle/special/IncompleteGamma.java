package dev.deckle.special;

import org.apache.commons.numbers.gamma.RegularizedGamma;

/**
 * The density and tails of the gamma distribution of one shape and rate 1. A point comes with its log, which stays
 * exact when the point itself is a product that has underflowed.
 */
public final class IncompleteGamma {
    /** Above this shape the series is slow near the mean, where Commons Numbers has Temme's expansion. */
    private static final double LARGE = 200;

    /** Below this shape, the upper tail can be too small to be had from the lower one. */
    static final double SMALL = 0.25;

    private final double a;
    private final boolean saddlePoint;
    private final double constant;

    public IncompleteGamma(double shape) {
        a = shape;
        saddlePoint = a >= Stirling.SERIES_FROM;
        constant = saddlePoint ? Stirling.logPeak(a) : -Special.lgamma(a);
    }

    /** log(x^a e^-x / Γ(a)), which is the log density of log x. */
    public double logKernel(double x, double logX) {
        if (x == Double.POSITIVE_INFINITY) {
            return Double.NEGATIVE_INFINITY;
        }
        return saddlePoint ? constant - Stirling.deviance(a, x - a, x, logX) : constant + a * logX - x;
    }

    public double logDensity(double x, double logX) {
        if (saddlePoint || x == Double.POSITIVE_INFINITY) {
            return logX == Double.NEGATIVE_INFINITY ? logX : logKernel(x, logX) - logX;
        }
        return constant + Special.times(a - 1, logX) - x;
    }

    public double tail(double x, double logX, Tail tail) {
        if (x == Double.POSITIVE_INFINITY) {
            return tail.ofUpper(0);
        }
        if (a > LARGE && Math.abs(x - a) < 4 * Math.sqrt(a)) {
            return x < a ? tail.ofLower(RegularizedGamma.P.value(a, x)) : tail.ofUpper(RegularizedGamma.Q.value(a, x));
        }
        if (x >= a + 1) {
            return tail.ofUpper(1 / upperFraction(x), logKernel(x, logX));
        }
        if (a < SMALL) {
            return tail.ofLogLower(logLowerOfSmallShape(x, logX));
        }
        return tail.ofLower(a > LARGE ? 1 / lowerFraction(x) : lowerSeries(x), logKernel(x, logX));
    }

    /** Roughly where the lower tail, or else the upper, is {@code p}: a start for {@link Inversion}. */
    public double guess(double p, boolean lower) {
        double z = lower ? StandardNormal.quantile(p) : -StandardNormal.quantile(p);
        double cubeRoot = 1 - 1 / (9 * a) + z / (3 * Math.sqrt(a));
        double nearZero = Math.exp(((lower ? Math.log(p) : Special.log1p(-p)) + Special.lgamma(a + 1)) / a);
        return Math.max(nearZero, a * cubeRoot * cubeRoot * cubeRoot);
    }

    private double lowerSeries(double x) {
        double term = 1;
        double sum = 1;
        for (double n = a + 1; term > 0x1p-54 * sum; n++) {
            term *= x / n;
            sum += term;
        }
        return sum / a;
    }

    /** Every term here is of the order of the shape, so the upper tail keeps its digits however small that is. */
    private double logLowerOfSmallShape(double x, double logX) {
        double term = 1;
        double sum = 0;
        for (int n = 1; Math.abs(term) > 0x1p-54 * Math.abs(sum); n++) {
            term *= -x / n;
            sum += term / (a + n);
        }
        return a * logX - Stirling.logRising(1, a) + Special.log1p(a * sum);
    }

    private double lowerFraction(double x) {
        double gap = a - x + 1;
        ContinuedFraction fraction = new ContinuedFraction(a / (a + 1) * gap);
        for (double m = 1; ; m++) {
            double share = m * (x / (a + 2 * m - 1));
            double numerator = share * x * ((a + m - 1) / (a + 2 * m - 1));
            if (!fraction.add(numerator, m + share + (a + m) / (a + 2 * m + 1) * (gap + 2 * m))) {
                return fraction.value();
            }
        }
    }

    private double upperFraction(double x) {
        double gap = x - a + 1;
        ContinuedFraction fraction = new ContinuedFraction(gap);
        for (double m = 1; ; m++) {
            if (!fraction.add(m * (a - m), gap + 2 * m)) {
                return fraction.value();
            }
        }
    }
}
