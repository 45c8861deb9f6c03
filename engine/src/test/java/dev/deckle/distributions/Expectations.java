package dev.deckle.distributions;

import dev.deckle.special.Quadrature;
import dev.deckle.special.Special;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Expected values from a scalar distribution's density alone, by summing or by adaptive quadrature. */
final class Expectations {
    private static final Quadrature RULE = new Quadrature(5);

    private final List<Double> points = new ArrayList<>();
    private final List<Double> weights = new ArrayList<>();
    private final Distribution distribution;
    final double from;
    final double to;

    /** Covers all but {@code left} of each tail. The functions to come may bend sharply at the {@code corners}. */
    Expectations(Distribution distribution, double left, double... corners) {
        this.distribution = distribution;
        from = quantile(left);
        to = quantile(1 - left);
        if (distribution.isDiscrete()) {
            for (double k = from; k <= to; k++) {
                points.add(k);
                weights.add(density(k));
            }
            return;
        }
        TreeSet<Double> edges = new TreeSet<>(List.of(from, to));
        for (int edge = -15; edge <= 15; edge++) {
            edges.add(quantile(Special.sigmoid(Special.logit(left) * edge / 16)));
        }
        Arrays.stream(corners).filter(x -> x > from && x < to).forEach(edges::add);
        edges.headSet(to).forEach(start -> cover(start, edges.higher(start), 0));
    }

    private void cover(double start, double stop, int depth) {
        double middle = start > 0 && stop > 4 * start ? Math.sqrt(start) * Math.sqrt(stop) : start / 2 + stop / 2;
        double whole = RULE.integrate(this::density, start, stop);
        double halves = RULE.integrate(this::density, start, middle) + RULE.integrate(this::density, middle, stop);
        if (Math.abs(whole - halves) > 1e-10 * halves + 1e-13 && depth < 16) {
            cover(start, middle, depth + 1);
            cover(middle, stop, depth + 1);
            return;
        }
        double half = (stop - start) / 2;
        for (int i = 0; i < 2 * RULE.pairs() && half > 0; i++) {
            double x = start + half + (i % 2 == 0 ? half : -half) * RULE.node(i / 2);
            // Where doubles are coarse, a node can round onto an end at which the density is infinite.
            if (x > start && x < stop) {
                points.add(x);
                weights.add(half * RULE.weight(i / 2) * density(x));
            }
        }
    }

    double of(DoubleUnaryOperator function) {
        return IntStream.range(0, points.size())
                .mapToDouble(i -> weights.get(i) == 0 ? 0 : weights.get(i) * function.applyAsDouble(points.get(i)))
                .sum();
    }

    double highestDensity() {
        return points.stream().mapToDouble(this::density).max().orElseThrow();
    }

    private double density(double x) {
        return Slopes.number(distribution.prob(Slopes.scalar(x)));
    }

    private double quantile(double p) {
        return Slopes.number(distribution.quantile(Slopes.scalar(p)));
    }
}
