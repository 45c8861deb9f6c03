package dev.deckle.special;

import java.util.function.DoubleUnaryOperator;

/** A Gauss-Legendre rule: exact to rounding on an interval over which the integrand is smooth and varies little. */
public final class Quadrature {
    /** Enough for three standard deviations of a bell curve. */
    public static final Quadrature SHORT = new Quadrature(8);

    private final double[] nodes;
    private final double[] weights;

    /** The rule on [-1, 1] with this many pairs of opposite nodes. */
    public Quadrature(int pairs) {
        nodes = new double[pairs];
        weights = new double[pairs];
        int degree = 2 * pairs;
        for (int i = 0; i < pairs; i++) {
            double x = Math.cos(Math.PI * (i + 0.75) / (degree + 0.5));
            double slope = 0;
            for (int step = 0; step < 6; step++) {
                double previous = 1;
                double legendre = x;
                for (int n = 2; n <= degree; n++) {
                    double next = ((2 * n - 1) * x * legendre - (n - 1) * previous) / n;
                    previous = legendre;
                    legendre = next;
                }
                slope = degree * (previous - x * legendre) / ((1 - x) * (1 + x));
                x -= legendre / slope;
            }
            nodes[i] = x;
            weights[i] = 2 / ((1 - x) * (1 + x) * slope * slope);
        }
    }

    public int pairs() {
        return nodes.length;
    }

    /** The positive node of a pair. */
    public double node(int pair) {
        return nodes[pair];
    }

    public double weight(int pair) {
        return weights[pair];
    }

    public double integrate(DoubleUnaryOperator f, double from, double to) {
        double half = (to - from) / 2;
        double middle = from + half;
        double sum = 0;
        for (int i = 0; i < nodes.length; i++) {
            sum += weights[i] * (f.applyAsDouble(middle - half * nodes[i]) + f.applyAsDouble(middle + half * nodes[i]));
        }
        return sum * half;
    }
}
