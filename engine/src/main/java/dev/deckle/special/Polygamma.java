package dev.deckle.special;

import java.util.stream.IntStream;

/** The derivatives of log Γ: a recurrence up to where the asymptotic series holds, and reflection below zero. */
final class Polygamma {
    /** The Bernoulli numbers B2, B4, ..., B20. */
    private static final double[] BERNOULLI = {
        1.0 / 6,
        -1.0 / 30,
        1.0 / 42,
        -1.0 / 30,
        5.0 / 66,
        -691.0 / 2730,
        7.0 / 6,
        -3617.0 / 510,
        43867.0 / 798,
        -174611.0 / 330
    };

    private static final double SERIES_FROM = 10;

    /** The positive zero of digamma, as a double and the rest. */
    private static final double ROOT = 1.4616321449683622;

    private static final double ROOT_REST = 9.549995429965697e-17;

    /** As a difference from its root, digamma keeps its relative accuracy there. */
    private static final Piecewise SLOPE_FROM_ROOT =
            Piecewise.upTo(SERIES_FROM, x -> difference(x, ROOT, fromRoot(x)) / fromRoot(x));

    private static final Piecewise TRIGAMMA = Piecewise.upTo(1 << 10, x -> scaledZeta(1, x));

    /** B2 / 2, B4 / 4, ...: the coefficients of digamma's series. */
    private static final double[] SERIES = IntStream.range(0, BERNOULLI.length)
            .mapToDouble(k -> BERNOULLI[k] / (2 * k + 2))
            .toArray();

    private Polygamma() {}

    private static double fromRoot(double x) {
        return (x - ROOT) - ROOT_REST;
    }

    static double digamma(double x) {
        if (x <= 0) {
            double fraction = x - Math.rint(x);
            return fraction == 0 ? Double.NaN : digamma(1 - x) - Math.PI * cotPi(fraction);
        }
        if (x < SERIES_FROM) {
            return fromRoot(x) * SLOPE_FROM_ROOT.applyAsDouble(x);
        }
        return Math.log(x) - logMinusDigamma(x);
    }

    /** log x - ψ(x) for positive {@code x}, without the cancellation at large x. */
    static double logMinusDigamma(double x) {
        if (x < SERIES_FROM) {
            return Math.log(x) - digamma(x);
        }
        double square = 1 / (x * x);
        double sum = 0;
        for (int k = BERNOULLI.length; k >= 1; k--) {
            sum = (sum + SERIES[k - 1]) * square;
        }
        return 0.5 / x + sum;
    }

    /** ψ(x) - ψ(y) for positive arguments, given {@code gap} = x - y; every term carries the gap as a factor. */
    static double difference(double x, double y, double gap) {
        double sum = 0;
        for (; Math.min(x, y) < SERIES_FROM; x++, y++) {
            sum += gap / x / y;
        }
        double u = 1 / (x * x);
        double v = 1 / (y * y);
        double series = 0;
        double divided = 1;
        double power = 1;
        for (int k = 1; k <= BERNOULLI.length; k++) {
            // divided = (v^k - u^k) / (v - u)
            series += SERIES[k - 1] * divided;
            power *= v;
            divided = divided * u + power;
        }
        double logRatio = gap > -0.5 * y ? Special.log1p(gap / y) : Math.log(x / y);
        return sum + logRatio + gap / x / y * (0.5 + (1 / x + 1 / y) * series);
    }

    static double value(int n, double x) {
        if (n < 0 || Double.isNaN(x) || x == Double.NEGATIVE_INFINITY) {
            return Double.NaN;
        }
        double sign = n % 2 == 1 ? 1 : -1;
        if (x > 0) {
            return n == 1 ? TRIGAMMA.applyAsDouble(x) : sign * scaledZeta(n, x);
        }
        double fraction = x - Math.floor(x);
        if (fraction == 0) {
            return n % 2 == 1 ? Double.POSITIVE_INFINITY : Double.NaN;
        }
        // The sum over x, x + 1, ... is the part right of zero, and the part left of it seen in a mirror.
        return sign * scaledZeta(n, fraction) + (scaledZeta(n, Math.ceil(x) - x) - scaledZeta(n, 1 - x));
    }

    /** n! times the sum of (x + k)^-(n + 1) over k = 0, 1, ..., by Euler-Maclaurin. */
    private static double scaledZeta(int n, double x) {
        if (x == Double.POSITIVE_INFINITY) {
            return 0;
        }
        double order = n + 1.0;
        double first = n <= 20 ? factorial(n) * Math.pow(x, -n) : Math.exp(Special.lgamma(order) - n * Math.log(x));
        if (first == 0 || Double.isInfinite(first)) {
            return first;
        }
        double sum = 0;
        double term = 1;
        double y = x;
        while (y < SERIES_FROM + 2.0 * n && term > 0x1p-60) {
            sum += term;
            y++;
            term = n <= 20 ? power(x / y, n + 1) : Math.pow(x / y, order);
        }
        double tail = 0.5;
        double factor = order / (2 * y);
        for (int k = 1; k <= BERNOULLI.length && term > 0x1p-60; k++) {
            tail += BERNOULLI[k - 1] * factor;
            factor *= (order + 2 * k - 1) * (order + 2 * k) / ((2 * k + 1) * (2 * k + 2) * y * y);
        }
        return first * ((sum + term * (y / n + tail)) / x);
    }

    private static double power(double x, int exponent) {
        double product = x;
        for (int k = 1; k < exponent; k++) {
            product *= x;
        }
        return product;
    }

    private static double factorial(int n) {
        double product = 1;
        for (int k = 2; k <= n; k++) {
            product *= k;
        }
        return product;
    }

    /** cot(πx) for {@code |x| <= 1/2}. */
    private static double cotPi(double x) {
        return Math.abs(x) < 0.25 ? 1 / Math.tan(Math.PI * x) : Math.tan(Math.PI * (Math.copySign(0.5, x) - x));
    }
}
