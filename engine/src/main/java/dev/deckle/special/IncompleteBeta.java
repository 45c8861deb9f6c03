package dev.deckle.special;

import static dev.deckle.special.Special.times;

import org.apache.commons.numbers.gamma.LogBeta;

/** The density and tails of the beta distribution of one pair of shapes, in bounded time for any shapes. */
public final class IncompleteBeta {
    /** When both shapes are above this, the continued fraction is slow near the mean. */
    private static final double LARGE = 1000;

    /** How many standard deviations out it is quick whatever the shapes. */
    private static final double QUICK_FROM = 3;

    private final double a;
    private final double b;
    private final double total;
    private final boolean saddlePoint;
    private final double constant;

    public IncompleteBeta(double a, double b) {
        this.a = a;
        this.b = b;
        total = a + b;
        saddlePoint = Math.min(a, b) >= Stirling.SERIES_FROM;
        constant = saddlePoint
                ? 0.5 * Math.log(a * (b / total))
                        - Special.LOG_SQRT_2_PI
                        + (Stirling.error(total) - Stirling.error(a) - Stirling.error(b))
                : -logBeta(a, b);
    }

    /** For modest shapes the plain formula loses under two digits, and is several times quicker. */
    private static double logBeta(double a, double b) {
        boolean modest = a > 0.25 && b > 0.25 && a + b < 12;
        return modest ? Special.lgamma(a) + Special.lgamma(b) - Special.lgamma(a + b) : LogBeta.value(a, b);
    }

    private IncompleteBeta(IncompleteBeta mirrored) {
        a = mirrored.b;
        b = mirrored.a;
        total = mirrored.total;
        saddlePoint = mirrored.saddlePoint;
        constant = mirrored.constant;
    }

    /** -log B(a, b). */
    public double logNormaliser() {
        return saddlePoint ? -LogBeta.value(a, b) : constant;
    }

    /** log(p^a q^b / B(a, b)), which is the log density of the logit. */
    public double logKernel(Chance x) {
        return logKernel(x, shortfall(x));
    }

    public double logDensity(Chance x) {
        if (!saddlePoint) {
            return constant + times(a - 1, x.logP()) + times(b - 1, x.logQ());
        }
        double logs = x.logP() + x.logQ();
        return logs == Double.NEGATIVE_INFINITY ? logs : logKernel(x) - logs;
    }

    public double tail(Chance x, Tail tail) {
        double shortfall = shortfall(x);
        // This is p < (a + 1) / (a + b + 2), the side on which the fraction converges quickly.
        return shortfall > x.p() - x.q()
                ? nearTail(x, shortfall, tail)
                : new IncompleteBeta(this).nearTail(x.complement(), -shortfall, tail.mirror());
    }

    /** Roughly where the lower tail is {@code p}: a start for {@link Inversion}. */
    public double guess(double p) {
        if (Math.min(a, b) >= 1) {
            double z = StandardNormal.quantile(p);
            double variance = 1 / (a - 0.45) + 1 / (b - 0.45);
            double skew = (1 / (a - 0.45) - 1 / (b - 0.45)) * (z * z + 2) / 6;
            return Special.sigmoid(Math.log(a / b) + z * Math.sqrt(variance) - skew);
        }
        // Each end is a power law, and has about this much of the mass.
        double nearZero = Math.pow(a / total, a) / a;
        double nearOne = Math.pow(b / total, b) / b;
        double both = nearZero + nearOne;
        return p * both < nearZero ? Math.pow(a * both * p, 1 / a) : -Special.expm1(Math.log(b * both * (1 - p)) / b);
    }

    /** a - (a + b) p: how far the point is below the mean, from whichever of p and q has more digits. */
    private double shortfall(Chance x) {
        return x.p() < x.q() ? Math.fma(-total, x.p(), a) : Math.fma(total, x.q(), -b);
    }

    private double logKernel(Chance x, double shortfall) {
        if (!saddlePoint) {
            return constant + a * x.logP() + b * x.logQ();
        }
        return constant - deviance(a, -shortfall, x.p(), x.logP()) - deviance(b, shortfall, x.q(), x.logQ());
    }

    private double deviance(double count, double excess, double share, double logShare) {
        double expected = share < Double.MIN_NORMAL ? 0 : total * share;
        return Stirling.deviance(count, excess, expected, expected == 0 ? Math.log(total) + logShare : 0);
    }

    private double nearTail(Chance x, double shortfall, Tail tail) {
        if (a < IncompleteGamma.SMALL) {
            return tail.ofLogLower(logLowerOfSmallShape(x));
        }
        double quick = QUICK_FROM * Math.sqrt(a * (b / total));
        if (Math.min(a, b) > LARGE && shortfall < quick) {
            Chance edge = shortOfMean(quick);
            double beyond = Math.exp(logKernel(edge, quick)) / fraction(edge.p(), quick);
            return tail.ofLower(beyond + Quadrature.SHORT.integrate(this::densityOfShortfall, shortfall, quick));
        }
        return tail.ofLower(1 / fraction(x.p(), shortfall), logKernel(x, shortfall));
    }

    /** The saddle-point form needs no logs this close to the mean. */
    private Chance shortOfMean(double shortfall) {
        return new Chance((a - shortfall) / total, (b + shortfall) / total, Double.NaN, Double.NaN);
    }

    private double densityOfShortfall(double shortfall) {
        Chance x = shortOfMean(shortfall);
        return Math.exp(logKernel(x, shortfall)) / (total * x.p() * x.q());
    }

    /** Every term here is of the order of a, so the upper tail keeps its digits however small that is. */
    private double logLowerOfSmallShape(Chance x) {
        double term = 1;
        double sum = 0;
        for (int n = 1; Math.abs(term) > 0x1p-54 * Math.abs(sum); n++) {
            term *= (n - b) * x.p() / n;
            sum += term / (a + n);
        }
        return a * x.logP() + Stirling.logRising(b, a) - Stirling.logRising(1, a) + Special.log1p(a * sum);
    }

    /** DiDonato and Morris's fraction, in which the only difference of large numbers is the shortfall. */
    private double fraction(double p, double shortfall) {
        ContinuedFraction fraction = new ContinuedFraction(a / (a + 1) * (shortfall + 1));
        for (double m = 1; ; m++) {
            double share = m * ((b - m) * p / (a + 2 * m - 1));
            double numerator = share * ((total + m - 1) * p) * ((a + m - 1) / (a + 2 * m - 1));
            double denominator = m + share + (a + m) / (a + 2 * m + 1) * (shortfall + 1 + m * (2 - p));
            if (!fraction.add(numerator, denominator)) {
                return fraction.value();
            }
        }
    }
}
