package dev.deckle.notebook.view;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Range;
import dev.deckle.interpreter.Py;
import dev.deckle.ops.Arithmetic;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the parameters that give a family one or two wanted quantiles. It moves the goal from where the starting
 * parameters put it to where it is wanted, in steps short enough for Newton's method to follow.
 */
public final class QuantileFit {
    private static final int MAX_STEPS = 600;
    private static final int NEWTON_STEPS = 8;
    private static final double TOLERANCE = 1e-9;
    private static final double NUDGE = 1e-6;

    private final Family<? extends Distribution> family;
    private final Map<String, Double> start;
    private final List<Parameter> free;
    private final double[] levels;
    private final double[] values;

    /** The probability {@code p} is to lie at or below {@code x}. */
    public record Quantile(double p, double x) {}

    private QuantileFit(
            Family<? extends Distribution> family,
            Map<String, Double> start,
            List<String> free,
            List<Quantile> wanted) {
        this.family = family;
        this.start = start;
        this.free = free.stream().map(family::parameter).toList();
        this.levels = wanted.stream().mapToDouble(Quantile::p).toArray();
        this.values = wanted.stream().mapToDouble(Quantile::x).toArray();
    }

    /** {@code start} with new values for the {@code free} parameters, of which there is one for each quantile. */
    public static Map<String, Double> solve(
            String name, Map<String, Double> start, List<String> free, List<Quantile> wanted) {
        Family<? extends Distribution> family = Probe.family(name);
        if (family == null) {
            throw VALUE_ERROR.of("there is no family %s", Py.brief(name));
        }
        check(start, free, wanted);
        for (String parameter : start.keySet()) {
            if (!family.parameter(parameter).isTensor()) {
                throw VALUE_ERROR.of("%s's %s is not a number, so it cannot be solved for", name, parameter);
            }
        }
        return new QuantileFit(family, start, free, wanted).solve();
    }

    private static void check(Map<String, Double> start, List<String> free, List<Quantile> wanted) {
        if (wanted.isEmpty()
                || wanted.size() > 2
                || free.size() != wanted.size()
                || !start.keySet().containsAll(free)) {
            throw VALUE_ERROR.of(
                    "give one or two quantiles, and as many free parameters, each with a value to start from");
        }
        for (Quantile quantile : wanted) {
            if (!(quantile.p() > 0 && quantile.p() < 1 && Double.isFinite(quantile.x()))) {
                throw VALUE_ERROR.of(
                        "a quantile needs a probability strictly between 0 and 1 and a finite value, not %s and %s",
                        quantile.p(), quantile.x());
            }
        }
        Quantile first = wanted.get(0);
        Quantile last = wanted.get(wanted.size() - 1);
        if (wanted.size() == 2 && !((last.p() - first.p()) * (last.x() - first.x()) > 0)) {
            throw VALUE_ERROR.of("the greater probability must go with the greater value, since a cdf never falls");
        }
    }

    private Map<String, Double> solve() {
        boolean discrete = family.createNamed(start).isDiscrete();
        double[] point = free.stream()
                .mapToDouble(
                        parameter -> unbounded(parameter.range(), Objects.requireNonNull(start.get(parameter.name()))))
                .toArray();
        double[] from = measure(point);
        double[] to =
                discrete ? Arrays.stream(levels).map(p -> Math.log(p / (1 - p))).toArray() : values;
        double done = 0;
        double stride = 1;
        for (int step = 0; from != null && done < 1 && stride > 1e-14 && step < MAX_STEPS; step++) {
            double next = Math.min(1, done + stride);
            double[] goal = new double[to.length];
            Arrays.setAll(goal, i -> (1 - next) * from[i] + next * to[i]);
            double[] found = newton(point, goal);
            stride *= found == null ? 0.25 : 2;
            if (found != null) {
                point = found;
                done = next;
            }
            Budget.current().poll(1000);
        }
        if (done < 1) {
            throw VALUE_ERROR.of(
                    "no %s was found with these quantiles; its values are %s, so check them against that, or try another family",
                    family.name(), family.support().text());
        }
        return arguments(point);
    }

    private double @Nullable [] newton(double[] first, double[] goal) {
        double[] point = first.clone();
        int last = goal.length - 1;
        double spread = last == 0 ? Math.max(Math.abs(goal[0]), 1e-6) : Math.abs(goal[1] - goal[0]);
        for (int step = 0; step < NEWTON_STEPS; step++) {
            double[] at = measure(point);
            if (at == null) {
                return null;
            } else if (IntStream.rangeClosed(0, last)
                    .allMatch(i -> Math.abs(goal[i] - at[i]) <= TOLERANCE * spread + 1e-14 * Math.abs(goal[i]))) {
                return point;
            }
            double[] a = slope(point, at, 0);
            double[] b = slope(point, at, last);
            if (a == null || b == null) {
                return null;
            }
            double miss = goal[0] - at[0];
            double otherMiss = goal[last] - at[last];
            if (last == 0) {
                point[0] += miss / a[0];
            } else {
                double determinant = a[0] * b[1] - b[0] * a[1];
                point[0] += (miss * b[1] - b[0] * otherMiss) / determinant;
                point[1] += (a[0] * otherMiss - miss * a[1]) / determinant;
            }
        }
        return null;
    }

    private double @Nullable [] slope(double[] point, double[] at, int parameter) {
        double[] nudged = point.clone();
        double nudge = NUDGE * Math.max(1, Math.abs(point[parameter]));
        nudged[parameter] += nudge;
        double[] there = measure(nudged);
        return there == null
                ? null
                : IntStream.range(0, at.length)
                        .mapToDouble(i -> (there[i] - at[i]) / nudge)
                        .toArray();
    }

    /** The quantiles; or, since a discrete family's move in jumps, the log odds of lying below each value. */
    private double @Nullable [] measure(double[] point) {
        double[] measured = Attempt.orNull(() -> {
            Distribution member = family.createNamed(arguments(point));
            Tensor x = Tensor.vector(values);
            return (member.isDiscrete()
                            ? Arithmetic.subtract(member.logCdf(x), member.logSurvivalFunction(x))
                            : member.quantile(Tensor.vector(levels)))
                    .toDoubleArray();
        });
        return measured != null && Arrays.stream(measured).allMatch(Double::isFinite) ? measured : null;
    }

    private Map<String, Double> arguments(double[] point) {
        Map<String, Double> arguments = new LinkedHashMap<>(start);
        for (int i = 0; i < point.length; i++) {
            arguments.put(free.get(i).name(), bounded(free.get(i).range(), point[i]));
        }
        return arguments;
    }

    private static double unbounded(Range range, double value) {
        if (Double.isInfinite(range.low())) {
            return value;
        }
        double above = Math.log(Math.max(value - range.low(), 1e-6));
        return Double.isInfinite(range.high()) ? above : above - Math.log(Math.max(range.high() - value, 1e-6));
    }

    private static double bounded(Range range, double free) {
        if (Double.isInfinite(range.low())) {
            return free;
        }
        return range.low()
                + (Double.isInfinite(range.high())
                        ? Math.exp(free)
                        : (range.high() - range.low()) / (1 + Math.exp(-free)));
    }
}
