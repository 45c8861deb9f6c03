package dev.deckle.special;

import java.util.Arrays;
import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.InverseErf;
import org.apache.commons.numbers.gamma.LogGamma;

/** The special functions of one real number that tensors and distributions share, near full double precision. */
public final class Special {
    public static final double LOG_2 = 0.6931471805599453;
    public static final double LOG_PI = 1.1447298858494002;
    public static final double LOG_SQRT_2_PI = 0.9189385332046728;
    public static final double EULER_GAMMA = 0.5772156649015329;

    /** 1/17!, 1/16!, ..., 1/2!: enough of the exponential series for {@code |x| < log 2}. */
    private static final double[] EXPM1_SERIES = new double[16];

    /** 1/37, 1/35, ..., 1/3. */
    private static final double[] ATANH_SERIES = new double[18];

    static {
        Arrays.setAll(ATANH_SERIES, i -> 1.0 / (37 - 2 * i));
        double factorial = 1;
        for (int k = 2; k <= 17; k++) {
            factorial *= k;
            EXPM1_SERIES[17 - k] = 1 / factorial;
        }
    }

    /** Past this, x² + 1 is x². */
    private static final double HUGE = 0x1p28;

    /** With its zeros at 1 and 2 divided out, log Γ can be fitted to the last few bits. */
    private static final Piecewise LGAMMA_OVER_ROOTS = Piecewise.upTo(
            Stirling.SERIES_FROM,
            x -> x == 1 ? EULER_GAMMA : x == 2 ? 1 - EULER_GAMMA : LogGamma.value(x) / ((x - 1) * (x - 2)));

    private static final Piecewise ERF = Piecewise.upTo(4, Erf::value);

    private static final Piecewise SOFTPLUS_EXCESS = Piecewise.upTo(8, x -> log1p(Math.exp(-x)));

    private Special() {}

    /** log(1 + x). Java 17's own is a native call, several times slower than its {@code log}. */
    public static double log1p(double x) {
        double sum = 1 + x;
        if (sum == 1 || x == Double.POSITIVE_INFINITY) {
            return x;
        }
        // The second term puts back what rounding the sum lost.
        return sum == 0 ? Double.NEGATIVE_INFINITY : Math.log(sum) + (x - (sum - 1)) / sum;
    }

    /** exp(x) - 1, quick for the same reason as {@link #log1p}. */
    public static double expm1(double x) {
        if (Math.abs(x) < LOG_2) {
            return x == 0 ? x : x + x * x * polynomial(EXPM1_SERIES, x);
        }
        return Math.exp(x) - 1;
    }

    /** log(1 + x) - x, which cancels near 0 if it is computed as written. */
    public static double log1pmx(double x) {
        if (!(x > -0.5 && x < 1)) {
            return x == Double.POSITIVE_INFINITY ? -x : log1p(x) - x;
        }
        // log(1 + x) = 2 atanh(r), and the first term of that series is x - x r.
        double r = x / (2 + x);
        double square = r * r;
        double sum = 0;
        for (int k = square < 0.01 ? 9 : 0; k < ATANH_SERIES.length; k++) {
            sum = sum * square + ATANH_SERIES[k];
        }
        return r * (2 * square * sum - x);
    }

    /** log(1 - exp(x)) for {@code x <= 0}: the log of one tail from the log of the other. */
    public static double log1mexp(double x) {
        return x > -LOG_2 ? Math.log(-expm1(x)) : log1p(-Math.exp(x));
    }

    /** log(1 + x²), also where the square overflows. */
    public static double log1pSquare(double x) {
        return Math.abs(x) > 0x1p500 ? 2 * Math.log(Math.abs(x)) : log1p(x * x);
    }

    /** log(x / y), also where the ratio is close to 1 or out of a double's range. */
    public static double logRatio(double x, double y) {
        double ratio = x / y;
        if (ratio > 0.5 && ratio < 2) {
            return log1p((x - y) / y);
        }
        return ratio >= Double.MIN_NORMAL && ratio <= Double.MAX_VALUE ? Math.log(ratio) : Math.log(x) - Math.log(y);
    }

    /** The product, but 0 when the weight is 0 even if the other is infinite: the limit of a power with exponent 0. */
    public static double times(double weight, double log) {
        return weight == 0 ? 0 : weight * log;
    }

    /** factor * exp(exponent) for a factor that is not negative, also where only the exponential is out of range. */
    public static double timesExp(double factor, double exponent) {
        return Math.abs(exponent) > 700 ? Math.exp(exponent + Math.log(factor)) : factor * Math.exp(exponent);
    }

    /** log(exp(a) + exp(b)). */
    public static double logAddExp(double a, double b) {
        return a == b ? a + LOG_2 : Math.max(a, b) + softplusExcess(a - b);
    }

    /** log(1 + exp(x)). */
    public static double softplus(double x) {
        return Math.max(x, 0) + softplusExcess(x);
    }

    /** log(1 + exp(-|x|)): how far softplus is above the larger of x and 0. */
    static double softplusExcess(double x) {
        return SOFTPLUS_EXCESS.applyAsDouble(Math.abs(x));
    }

    /** 1 / (1 + exp(-x)). */
    public static double sigmoid(double x) {
        double small = Math.exp(-Math.abs(x));
        return (x < 0 ? small : 1) / (1 + small);
    }

    /** log(p / (1 - p)), the inverse of {@link #sigmoid}. */
    public static double logit(double p) {
        return p < 0.25 ? Math.log(p / (1 - p)) : log1p((2 * p - 1) / (1 - p));
    }

    /** log |Γ(x)|, which is +inf at the poles and at both infinities. */
    public static double lgamma(double x) {
        if (Double.isInfinite(x) || (x <= 0 && x == Math.rint(x))) {
            return Double.POSITIVE_INFINITY;
        }
        if (x < 0) {
            return LOG_PI - Math.log(Math.abs(Math.sin(Math.PI * (x - Math.rint(x))))) - lgamma(1 - x);
        }
        if (x < Stirling.SERIES_FROM) {
            return (x - 1) * (x - 2) * LGAMMA_OVER_ROOTS.applyAsDouble(x) + 0;
        }
        return (x - 0.5) * (Math.log(x) - 1) + (LOG_SQRT_2_PI - 0.5) + Stirling.error(x);
    }

    /** The derivative of {@link #lgamma}; NaN at the poles. */
    public static double digamma(double x) {
        return Polygamma.digamma(x);
    }

    /** log x - ψ(x) for positive x, without the cancellation at large x. */
    public static double logMinusDigamma(double x) {
        return Polygamma.logMinusDigamma(x);
    }

    /** ψ(x + d) - ψ(x) for positive x and x + d, without the cancellation at small d. */
    public static double digammaRise(double x, double d) {
        return x > 0 && x + d > 0 ? Polygamma.difference(x + d, x, d) : Double.NaN;
    }

    /** The {@code n}th derivative of {@link #digamma}; NaN for a negative {@code n}. */
    public static double polygamma(int n, double x) {
        return n == 0 ? Polygamma.digamma(x) : Polygamma.value(n, x);
    }

    public static double erf(double x) {
        return Math.copySign(ERF.applyAsDouble(Math.abs(x)), x);
    }

    public static double erfc(double x) {
        return Erfc.value(x);
    }

    /** The inverse of {@link #erf}; NaN outside [-1, 1]. */
    public static double erfinv(double x) {
        return InverseErf.value(x);
    }

    /** The polynomial with these coefficients, the highest power's first. */
    static double polynomial(double[] coefficients, double x) {
        double sum = 0;
        for (double coefficient : coefficients) {
            sum = sum * x + coefficient;
        }
        return sum;
    }

    public static double asinh(double x) {
        double size = Math.abs(x);
        return Math.copySign(
                size > HUGE ? Math.log(size) + LOG_2 : Math.log1p(size + x * x / (1 + Math.sqrt(1 + x * x))), x);
    }

    public static double acosh(double x) {
        if (x < 1) {
            return Double.NaN;
        }
        return x > HUGE ? Math.log(x) + LOG_2 : Math.log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)));
    }

    /** Exact at the powers of two, which a quotient of logarithms is not. */
    public static double log2(double x) {
        double rough = Math.log(x) / LOG_2;
        if (!Double.isFinite(rough)) {
            return rough;
        }
        int power = (int) Math.rint(rough);
        return power + Math.log(Math.scalb(x, -power)) / LOG_2;
    }
}
