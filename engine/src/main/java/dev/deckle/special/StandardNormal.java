package dev.deckle.special;

import org.apache.commons.numbers.gamma.Erfcx;
import org.apache.commons.numbers.gamma.InverseErfc;

/** The tails and quantiles of the normal distribution with mean 0 and standard deviation 1. */
public final class StandardNormal {
    public static final double SQRT_2 = 1.4142135623730951;
    private static final double SQRT_HALF_PI = 1.2533141373155003;

    /** The half-width of the probabilities around 1/2 whose quantile is one ratio of polynomials. */
    private static final double CENTRE = 0.425;

    private static final long CENTRE_FROM = Double.doubleToLongBits(0.5 - CENTRE);
    private static final long CENTRE_TO = Double.doubleToLongBits(0.5 + CENTRE);

    private static final Piecewise OUTER = new Piecewise(
            p -> p < 0.5 ? -SQRT_2 * InverseErfc.value(2 * p) : SQRT_2 * InverseErfc.value(2 * (1 - p)),
            0,
            1,
            0.5 - CENTRE,
            24,
            Piecewise.ROUNDING);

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

    /** The point with {@code p} below it; in the centre by Wichura's rational approximation (Applied Statistics 241). */
    public static double quantile(double p) {
        return outerBit(p) == 0 ? (p - 0.5) * numerator(inset(p)) / denominator(inset(p)) : OUTER.applyAsDouble(p);
    }

    /** {@link #quantile} of each, in another array. The first loops have no branch and are short, so the JIT vectorises them. */
    public static void quantiles(double[] p, double[] results, int from, int to) {
        for (int i = from; i < to; i++) {
            results[i] = denominator(inset(p[i]));
        }
        for (int i = from; i < to; i++) {
            results[i] = (p[i] - 0.5) * numerator(inset(p[i])) / results[i];
        }
        for (int at = from; at < to; at += Long.SIZE) {
            // Gathered as bits, since a branch for each could not be predicted.
            long outer = 0;
            for (int i = Math.min(at + Long.SIZE, to) - 1; i >= at; i--) {
                outer = 2 * outer + outerBit(p[i]);
            }
            for (; outer != 0; outer &= outer - 1) {
                int i = at + Long.numberOfTrailingZeros(outer);
                results[i] = OUTER.applyAsDouble(p[i]);
            }
        }
    }

    /** 0 for a probability in the centre, and 1 for any other number. */
    private static long outerBit(double p) {
        long bits = Double.doubleToRawLongBits(p);
        return ((bits - CENTRE_FROM) | (CENTRE_TO - bits)) >>> 63;
    }

    private static double inset(double p) {
        return CENTRE * CENTRE - (p - 0.5) * (p - 0.5);
    }

    private static double numerator(double r) {
        double sum = 2509.0809287301227 * r + 33430.57558358813;
        sum = ((sum * r + 67265.7709270087) * r + 45921.95393154987) * r + 13731.69376550946;
        return ((sum * r + 1971.5909503065513) * r + 133.14166789178438) * r + 3.3871328727963665;
    }

    private static double denominator(double r) {
        double sum = 5226.495278852854 * r + 28729.085735721943;
        sum = ((sum * r + 39307.89580009271) * r + 21213.794301586597) * r + 5394.196021424751;
        return ((sum * r + 687.1870074920579) * r + 42.31333070160091) * r + 1;
    }
}
