package dev.deckle.special;

import java.util.function.DoublePredicate;

/** Quantiles of distributions that have no formula for them. Each search keeps a bracket, so it always ends. */
public final class Inversion {
    /** Newton's method gets this many steps; 64 bisections then reach neighbouring doubles from any bracket. */
    private static final int NEWTON_STEPS = 40;

    private static final double NEARLY_THERE = 1e-8;

    private Inversion() {}

    /** A continuous distribution, asked only about points strictly between its ends. */
    public interface Curve {
        double low();

        double high();

        double logDensity(double x);

        double tail(double x, Tail tail);
    }

    /**
     * The point with {@code p} below it. Newton's method runs on the log of the smaller tail against the log of the
     * distance to the nearer end, in which a power law is a straight line.
     */
    public static double quantile(Curve curve, double p, double start) {
        Tail side = p <= 0.5 ? Tail.LOG_LOWER : Tail.LOG_UPPER;
        return solve(curve, side, side.ofLower(p), start);
    }

    /** The point at which the log tail {@code side} equals {@code target}. */
    public static double solve(Curve curve, Tail side, double target, double start) {
        double below = curve.low();
        double above = curve.high();
        double x = Double.isNaN(start) ? midpoint(below, above) : start;
        x = Math.max(Math.nextUp(below), Math.min(Math.nextDown(above), x));
        double lastMiss = Double.POSITIVE_INFINITY;
        for (int step = 0; x > below && x < above; step++) {
            double logTail = curve.tail(x, side);
            double miss = side.isLower() ? target - logTail : logTail - target;
            if (miss > 0) {
                below = x;
            } else {
                above = x;
            }
            double end = x - curve.low() <= curve.high() - x ? curve.low() : curve.high();
            double reach = Double.isInfinite(end) ? 1 : x - end;
            double move = miss * Math.exp(logTail - curve.logDensity(x) - Math.log(Math.abs(reach)));
            double next = Double.isInfinite(end) ? x + move : stretch(x, end, reach > 0 ? move : -move);
            if (miss == 0 || (Math.abs(miss) < NEARLY_THERE && Math.abs(move) < NEARLY_THERE)) {
                return miss == 0 ? x : next;
            }
            if (next == x && Math.abs(miss) < 1) {
                return x;
            }
            // From far out in an exponential tail, each step only divides the miss by e.
            boolean crawling = Math.abs(miss) > 100 && Math.abs(miss) > lastMiss / 4;
            boolean trusted = step < NEWTON_STEPS && !crawling && next > below && next < above;
            lastMiss = Math.abs(miss);
            x = trusted ? next : midpoint(below, above);
        }
        return below == curve.low() ? below : above;
    }

    /** The point whose distance from {@code end} is exp(growth) times that of x. */
    private static double stretch(double x, double end, double growth) {
        return growth < -1 ? end + (x - end) * Math.exp(growth) : x + (x - end) * Special.expm1(growth);
    }

    /** The double with as many doubles between it and one end as the other. */
    private static double midpoint(double below, double above) {
        long from = rank(below);
        long to = rank(above);
        long middle = (from >> 1) + (to >> 1) + (from & to & 1);
        return Math.copySign(Double.longBitsToDouble(Math.abs(middle)), (double) middle);
    }

    private static long rank(double x) {
        long size = Double.doubleToLongBits(Math.abs(x));
        return x < 0 ? -size : size;
    }

    /** The least whole number in [0, high] that is {@code enough}, found outwards from {@code start}; high is enough. */
    public static double leastCount(DoublePredicate enough, double high, double start) {
        double below = -1;
        double above = high;
        double k = start > 0 ? Math.min(Math.floor(start), Math.min(high - 1, Double.MAX_VALUE)) : 0;
        for (double stride = Math.max(1, Math.ulp(k)); k > below && k < above; stride *= 4) {
            if (enough.test(k)) {
                above = k;
                k -= stride;
            } else {
                below = k;
                k += stride;
            }
        }
        while (true) {
            k = Math.floor(below / 2 + above / 2);
            if (k <= below || k >= above) {
                return above;
            } else if (enough.test(k)) {
                above = k;
            } else {
                below = k;
            }
        }
    }
}
