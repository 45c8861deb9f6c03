package dev.deckle.special;

import org.apache.commons.numbers.gamma.Erfcx;
import org.apache.commons.numbers.gamma.InverseErfc;

/** The tails and quantiles of the normal distribution with mean 0 and standard deviation 1. */
public final class StandardNormal {
    public static final double SQRT_2 = 1.4142135623730951;
    private static final double SQRT_HALF_PI = 1.2533141373155003;

    /** The half-width of the probabilities around 1/2 whose quantile needs no logarithm. */
    private static final double CENTRE = 0.425;

    private StandardNormal() {}

    public static double tail(double z, Tail tail) {
        if (z > 0) {
            return tail(-z, tail.mirror());
        }
        if (z < -30) {
            return tail.ofLower(0.5 * Erfcx.value(-z / SQRT_2), -0.5 * z * z);
        }
        return tail.ofLower(0.5 * Special.erfc(-z / SQRT_2));
    }

    /**
     * The probability of an interval over the density at its point nearest 0, which neither underflows far out nor
     * cancels when the interval is narrow. The width is passed because the caller knows it better than {@code to - from}.
     */
    public static double scaledMass(double from, double to, double width) {
        if (from < 0) {
            return to <= 0
                    ? scaledMass(-to, -from, width)
                    : SQRT_HALF_PI * (Special.erf(to / SQRT_2) + Special.erf(-from / SQRT_2));
        }
        double fall = width * (from + width / 2);
        if (fall < 0.5) {
            return Quadrature.SHORT.integrate(t -> Math.exp(-t * (from + t / 2)), 0, width);
        }
        return SQRT_HALF_PI * (Erfcx.value(from / SQRT_2) - Erfcx.value(to / SQRT_2) * Math.exp(-fall));
    }

    /** The point with {@code p} below it, by Wichura's rational approximations (Applied Statistics 241). */
    public static double quantile(double p) {
        double q = p - 0.5;
        return Math.abs(q) <= CENTRE
                ? centralNumerator(q) / centralDenominator(q)
                : Math.copySign(outerQuantile(Math.min(p, 1 - p)), q);
    }

    /** {@link #quantile} of each. The first loops have no branch and are short, so the JIT vectorises them. */
    public static void quantiles(double[] p, double[] results, int count) {
        for (int i = 0; i < count; i++) {
            results[i] = centralDenominator(p[i] - 0.5);
        }
        for (int i = 0; i < count; i++) {
            results[i] = centralNumerator(p[i] - 0.5) / results[i];
        }
        int[] outer = new int[count];
        int found = 0;
        for (int i = 0; i < count; i++) {
            // Counted by the sign bit, since a branch here could not be predicted.
            outer[found] = i;
            found += (int) (Double.doubleToRawLongBits(CENTRE - Math.abs(p[i] - 0.5)) >>> 63);
        }
        for (int k = 0; k < found; k++) {
            results[outer[k]] = quantile(p[outer[k]]);
        }
    }

    private static double centralNumerator(double q) {
        double r = CENTRE * CENTRE - q * q;
        double sum = 2509.0809287301227 * r + 33430.57558358813;
        sum = ((sum * r + 67265.7709270087) * r + 45921.95393154987) * r + 13731.69376550946;
        return q * (((sum * r + 1971.5909503065513) * r + 133.14166789178438) * r + 3.3871328727963665);
    }

    private static double centralDenominator(double q) {
        double r = CENTRE * CENTRE - q * q;
        double sum = 5226.495278852854 * r + 28729.085735721943;
        sum = ((sum * r + 39307.89580009271) * r + 21213.794301586597) * r + 5394.196021424751;
        return ((sum * r + 687.1870074920579) * r + 42.31333070160091) * r + 1;
    }

    private static double outerQuantile(double p) {
        double r = Math.sqrt(-Math.log(p)) - 1.6;
        if (!(r <= 3.4)) {
            return SQRT_2 * InverseErfc.value(2 * p);
        }
        double above = 7.745450142783414e-4 * r + 0.022723844989269184;
        double below = 1.0507500716444169e-9 * r + 5.475938084995345e-4;
        above = ((above * r + 0.2417807251774506) * r + 1.2704582524523684) * r + 3.6478483247632045;
        below = ((below * r + 0.015198666563616457) * r + 0.14810397642748008) * r + 0.6897673349851;
        above = ((above * r + 5.769497221460691) * r + 4.630337846156546) * r + 1.4234371107496835;
        below = ((below * r + 1.6763848301838038) * r + 2.053191626637759) * r + 1;
        return above / below;
    }
}
