package dev.deckle.special;

import java.util.function.DoubleUnaryOperator;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/**
 * Exact draws from one random stream, each in constant expected time whatever its parameters. Counts are doubles, since
 * they may pass the range of the ints that Commons RNG's own count samplers return.
 */
public final class Draws {
    /** From this mean on, Hörmann's transformed rejection holds; below it, walking up the cdf is quick. */
    private static final double REJECTION_FROM = 10;

    private static final double THIRD = 1.0 / 3;

    private final UniformRandomProvider stream;
    private final ZigguratSampler.NormalizedGaussian normal;
    private final ZigguratSampler.Exponential exponential;

    private double gammaCredit;

    public Draws(UniformRandomProvider stream) {
        this.stream = stream;
        normal = ZigguratSampler.NormalizedGaussian.of(stream);
        exponential = ZigguratSampler.Exponential.of(stream);
        gammaCredit = exponential();
    }

    /** Uniform strictly between 0 and 1. */
    public double uniform() {
        return ((stream.nextLong() >>> 11) | 1) * 0x1p-53;
    }

    public double normal() {
        return normal.sample();
    }

    public double cauchy() {
        double above = normal();
        return above / normal();
    }

    public double exponential() {
        return exponential.sample();
    }

    /** Gamma of rate 1, by Marsaglia and Tsang's method. */
    public double gamma(double shape) {
        return shape < 1 ? gamma(shape + 1) * Math.exp(-exponential() / shape) : gamma(shape - THIRD, gammaStep(shape));
    }

    /** The first {@code count} of {@link #gamma}'s draws, for a shape of 1 or more. */
    public void gammas(double shape, double[] results, int count) {
        double step = gammaStep(shape);
        for (int i = 0; i < count; i++) {
            results[i] = gamma(shape - THIRD, step);
        }
    }

    private static double gammaStep(double shape) {
        return 1 / Math.sqrt(9 * shape - 3);
    }

    /**
     * A proposal d (1 + t)³ stands if an exponential draw exceeds its cost. What is left of that draw after a bound on
     * the cost is exponential again, so one draw serves until it falls short of a bound, and only then is a log needed.
     */
    private double gamma(double d, double step) {
        while (true) {
            double z = normal();
            double t = step * z;
            double root = 1 + t;
            double credit = gammaCredit;
            gammaCredit -= z * z * t * t / (12 + 6 * (t - Math.abs(t)));
            if ((gammaCredit > 0 && root > 0) || covers(credit, z, t, d)) {
                return d * root * root * root;
            }
        }
    }

    private boolean covers(double credit, double z, double t, double d) {
        gammaCredit = exponential();
        return t > -1 && credit > -z * z / 2 - d * Special.log1pmx(t * (3 + t * (3 + t)));
    }

    /** The log of a gamma draw, which for a small shape is often too small for a double. */
    public double logGamma(double shape) {
        return shape < 1 ? Math.log(gamma(shape + 1)) - exponential() / shape : Math.log(gamma(shape));
    }

    public double beta(double a, double b) {
        if (Math.min(a, b) < 1) {
            return Special.sigmoid(logitBeta(a, b));
        }
        double successes = gamma(a);
        return successes / (successes + gamma(b));
    }

    /** The logit of a beta draw. */
    public double logitBeta(double a, double b) {
        double logit = logGamma(a) - logGamma(b);
        if (Double.isNaN(logit)) {
            // Both shapes are so small that all the mass is at the ends.
            return uniform() < a / (a + b) ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        }
        return logit;
    }

    public double poisson(double rate) {
        if (rate < REJECTION_FROM) {
            return walk(Math.exp(-rate), k -> rate / (k + 1));
        } else if (rate == Double.POSITIVE_INFINITY) {
            return rate;
        }
        double b = 0.931 + 2.53 * Math.sqrt(rate);
        Hat hat = new Hat(-0.059 + 0.02483 * b, b, rate + 0.43, 0.9277 - 3.6224 / (b - 2), 1.1239 + 1.1328 / (b - 3.4));
        return reject(hat, Double.POSITIVE_INFINITY, k -> Counts.logPoisson(k, rate, Math.log(rate)));
    }

    public double binomial(double n, Chance success) {
        double p = success.p();
        double q = success.q();
        if (p > q) {
            return n - binomial(n, success.complement());
        } else if (n * p < REJECTION_FROM) {
            return walk(Math.exp(n * success.logQ()), k -> (n - k) * p / ((k + 1) * q));
        }
        double spread = Math.sqrt(n * p * q);
        double b = 1.15 + 2.53 * spread;
        Hat hat = new Hat(-0.0873 + 0.0248 * b + 0.01 * p, b, n * p + 0.5, 0.92 - 4.2 / b, (2.83 + 5.1 / b) * spread);
        double mode = Math.floor((n + 1) * p);
        return reject(hat, n, k -> Counts.logBinomial(k, n, success) - Counts.logBinomial(mode, n, success));
    }

    /** How far above {@code from >= 0} a normal draw falls, given that it falls within {@code width} above it. */
    public double normalExcess(double from, double width) {
        // Robert's exponential proposal, cut to the interval so that none is wasted.
        double rate = from / 2 + Math.hypot(from / 2, 1);
        double best = Math.min(1 / rate, width);
        while (true) {
            double excess = -Special.log1p(uniform() * Special.expm1(-rate * width)) / rate;
            if (2 * exponential() >= (excess - best) * (excess + best - 2 / rate)) {
                return excess;
            }
        }
    }

    /** Inversion from 0 upwards, given the first probability and the ratio of each to the one before. */
    private double walk(double first, DoubleUnaryOperator ratio) {
        while (true) {
            double left = uniform();
            double mass = first;
            for (double k = 0; mass > 0; k++) {
                left -= mass;
                if (left <= 0) {
                    return k;
                }
                mass *= ratio.applyAsDouble(k);
            }
        }
    }

    private double reject(Hat hat, double most, DoubleUnaryOperator logMass) {
        while (true) {
            double u = uniform() - 0.5;
            double v = uniform();
            double margin = 0.5 - Math.abs(u);
            double k = Math.floor((2 * hat.a / margin + hat.b) * u + hat.centre);
            if (margin >= 0.07 && v <= hat.squeeze) {
                return k;
            }
            double height = v * hat.scale / (hat.a / (margin * margin) + hat.b);
            if (k >= 0 && k <= most && Math.log(height) <= logMass.applyAsDouble(k)) {
                return k;
            }
        }
    }

    /** The constants of transformed rejection (Hörmann 1993, algorithms PTRS and BTRS). */
    private record Hat(double a, double b, double centre, double squeeze, double scale) {}
}
