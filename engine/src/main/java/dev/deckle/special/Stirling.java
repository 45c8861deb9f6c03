package dev.deckle.special;

/** What is left of log Γ once Stirling's large terms, which cancel in every density, are taken out. */
public final class Stirling {
    /** From here on the asymptotic series is good to the last bit. */
    static final double SERIES_FROM = 8;

    private static final double[] SERIES = {
        -174611.0 / 125400,
        43867.0 / 244188,
        -3617.0 / 122400,
        1.0 / 156,
        -691.0 / 360360,
        1.0 / 1188,
        -1.0 / 1680,
        1.0 / 1260,
        -1.0 / 360,
        1.0 / 12
    };

    private static final Quadrature SHORT_STEP = new Quadrature(3);

    private Stirling() {}

    /** log Γ(x) - ((x - 1/2) log x - x + log √(2π)), for positive {@code x}. */
    public static double error(double x) {
        if (x < SERIES_FROM) {
            return Special.lgamma(x) - ((x - 0.5) * Math.log(x) - x + Special.LOG_SQRT_2_PI);
        }
        double inverse = 1 / x;
        return inverse * Special.polynomial(SERIES, inverse * inverse);
    }

    /** log(a^a e^-a / Γ(a)). */
    static double logPeak(double a) {
        return 0.5 * Math.log(a) - Special.LOG_SQRT_2_PI - error(a);
    }

    /**
     * count log(count / expected) + excess, where {@code excess} = expected - count: how far a log density is below its
     * peak. The log of what is expected is read only where that has underflowed.
     */
    static double deviance(double count, double excess, double expected, double logExpected) {
        if (excess > -0.5 * count) {
            return -count * Special.log1pmx(excess / count);
        }
        double logRatio =
                expected < Double.MIN_NORMAL ? logExpected - Math.log(count) : Special.logRatio(expected, count);
        return excess - count * logRatio;
    }

    /** log Γ(x + d) - log Γ(x) for positive x and {@code d >= 0}, with every term in proportion to d. */
    public static double logRising(double x, double d) {
        double shifted = 0;
        for (; x < SERIES_FROM; x++) {
            shifted += d > x ? Special.logRatio(x + d, x) : Special.log1p(d / x);
        }
        double u = 1 / x;
        double v = 1 / (x + d);
        // Horner's rule for the series at u, and beside it for its divided difference between u and v.
        double value = 0;
        double divided = 0;
        for (double coefficient : SERIES) {
            divided = (divided * v + value) * v + (value * u + coefficient);
            value = (value * u + coefficient) * u;
        }
        return (x + d - 0.5) * Special.log1p(d / x) + d * (Math.log(x) - 1) - d * u * v * divided - shifted;
    }

    /** The second difference log Γ(x + d + e) - log Γ(x + d) - log Γ(x + e) + log Γ(x), for steps of 0 or more. */
    public static double bend(double x, double d, double e) {
        double shorter = Math.min(d, e);
        double longer = Math.max(d, e);
        if (16 * longer < x) {
            // Both steps are short, so the first differences would be nearly equal.
            return SHORT_STEP.integrate(t -> Special.digammaRise(x + t, longer), 0, shorter);
        }
        return logRising(x + longer, shorter) - logRising(x, shorter);
    }
}
