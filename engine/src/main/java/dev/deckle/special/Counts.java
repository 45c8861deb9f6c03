package dev.deckle.special;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/** Probabilities of counts, in saddle-point forms that keep their digits when the counts are in the billions. */
public final class Counts {
    /** Up to this many terms, adding them is quicker than integrating. */
    private static final int MOST_TERMS = 4096;

    /** A beta with both shapes above this is narrower than the rounding of its mean allows for. */
    private static final double CERTAIN_FROM = 1e22;

    /** For counts this small the plain formula loses under three digits, and is several times quicker. */
    private static final double[] LOG_FACTORIALS = new double[128];

    static {
        Arrays.setAll(LOG_FACTORIALS, k -> Special.lgamma(k + 1.0));
    }

    private Counts() {}

    private static boolean isSmall(double k) {
        return k < LOG_FACTORIALS.length && k == (int) k;
    }

    public static double logPoisson(double k, double rate, double logRate) {
        if (isSmall(k) && rate < Double.POSITIVE_INFINITY) {
            return Special.times(k, logRate) - rate - LOG_FACTORIALS[(int) k];
        }
        return k == 0 ? 0 - rate : new IncompleteGamma(k).logKernel(rate, logRate) - Math.log(k);
    }

    public static double logBinomial(double k, double n, Chance success) {
        if (k == 0 || k == n) {
            return Special.times(n, k == 0 ? success.logQ() : success.logP());
        }
        if (isSmall(n) && isSmall(k)) {
            double logChoices = LOG_FACTORIALS[(int) n] - LOG_FACTORIALS[(int) k] - LOG_FACTORIALS[(int) (n - k)];
            return logChoices + k * success.logP() + (n - k) * success.logQ();
        }
        return new IncompleteBeta(k, n - k).logKernel(success) - Math.log(k * ((n - k) / n));
    }

    public static double logBetaBinomial(double k, double n, double a, double b) {
        if (k == 0 || k == n) {
            return 0 - (k == 0 ? Stirling.bend(b, a, n) : Stirling.bend(a, b, n));
        }
        if (Math.min(a, b) > CERTAIN_FROM) {
            return logBinomial(k, n, Chance.ofOdds(a / b, Special.logRatio(a, b)));
        }
        // Bayes' rule read backwards: likelihood times prior over posterior, at the posterior's mean.
        double odds = (a + k) / (b + (n - k));
        Chance mean = Chance.ofOdds(odds, Math.log(odds));
        return logBinomial(k, n, mean)
                + new IncompleteBeta(a, b).logKernel(mean)
                - new IncompleteBeta(a + k, b + (n - k)).logKernel(mean);
    }

    /** A tail of the beta-binomial distribution at a whole {@code 0 <= k < n}. */
    public static double betaBinomialTail(double k, double n, double a, double b, Tail tail) {
        if (k > n * (a / (a + b))) {
            return betaBinomialTail(n - k - 1, n, b, a, tail.mirror(), logAtMost(n - k - 1, n, b, a));
        }
        return betaBinomialTail(k, n, a, b, tail, logAtMost(k, n, a, b));
    }

    private static double betaBinomialTail(double k, double n, double a, double b, Tail tail, double logLower) {
        return logLower < -0.25 ? tail.ofLogLower(logLower) : tail.ofLogUpper(logAtMost(n - k - 1, n, b, a));
    }

    private static double logAtMost(double k, double n, double a, double b) {
        if (k >= MOST_TERMS) {
            return logExceeds(k + 1, n - k, a, b);
        }
        double term = 1;
        double sum = 1;
        double logUnit = logBetaBinomial(k, n, a, b);
        for (double j = k; j > 0; j--) {
            term *= j / (n - j + 1) * ((b + (n - j)) / (a + (j - 1)));
            sum += term;
            if (sum > 0x1p100) {
                double rebased = logBetaBinomial(j - 1, n, a, b);
                sum = term < Double.POSITIVE_INFINITY ? sum / term : 1;
                term = 1;
                logUnit = rebased;
            }
        }
        return logUnit + Math.log(sum);
    }

    /**
     * The log of the chance that a Beta(c, d) draw exceeds a Beta(a, b) one; a count is at most k when the (k + 1)th
     * smallest of n uniform draws exceeds its success probability. The narrower of the two is integrated over.
     */
    private static double logExceeds(double c, double d, double a, double b) {
        if (1 / a + 1 / b < 1 / c + 1 / d) {
            return logExceeds(b, a, d, c);
        }
        IncompleteBeta narrow = new IncompleteBeta(c, d);
        IncompleteBeta wide = new IncompleteBeta(a, b);
        DoubleUnaryOperator logIntegrand = logit -> {
            Chance x = Chance.ofLogit(logit);
            return narrow.logKernel(x) + wide.tail(x, Tail.LOG_LOWER);
        };
        // Far in a tail the peak is where the two densities' product peaks.
        double peak = Math.max(Math.log(c / d), Math.log((a + c) / (b + d)));
        double spread = Math.sqrt(1 / (a + c) + 1 / (b + d));
        return logOfBell(logIntegrand, peak, Math.min(0.125, Math.min(spread, Math.sqrt(1 / c + 1 / d)) / 2));
    }

    /** The trapezoid rule, which converges geometrically on a smooth bell, walked outwards until nothing is left. */
    private static double logOfBell(DoubleUnaryOperator logHeight, double peak, double step) {
        double top = logHeight.applyAsDouble(peak);
        double sum = 1;
        for (int direction = -1; direction <= 1; direction += 2) {
            double term = 1;
            for (int i = 1; term > 0x1p-56 && i < MOST_TERMS; i++) {
                term = Math.exp(logHeight.applyAsDouble(peak + direction * i * step) - top);
                sum += term;
            }
        }
        return top + Math.log(sum * step);
    }
}
