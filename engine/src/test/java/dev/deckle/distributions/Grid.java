package dev.deckle.distributions;

import static dev.deckle.tensor.DType.FLOAT64;

import dev.deckle.ops.Analytic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Points along the first axis, with the weights that make a sum over them an integral or a total. */
public record Grid(Tensor points, Term weights) {
    /** Every vector of {@code length} whole numbers from -1 to {@code most}, inside a support or not. */
    public static Grid lattice(int length, int most) {
        double[][] axes = new double[length][];
        Arrays.fill(axes, IntStream.rangeClosed(-1, most).asDoubleStream().toArray());
        return product(axes, 1);
    }

    /** The trapezoid rule, which converges geometrically on smooth bells, in a box around {@code centre}. */
    public static Grid box(double[] centre, double[] reach, int steps) {
        double[][] axes = new double[centre.length][2 * steps + 1];
        double weight = 1;
        for (int axis = 0; axis < centre.length; axis++) {
            double middle = centre[axis];
            double step = reach[axis] / steps;
            Arrays.setAll(axes[axis], i -> middle + (i - steps) * step);
            weight *= step;
        }
        return product(axes, weight);
    }

    /** A box of ten standard deviations around the mean. */
    public static Grid around(Distribution d, int steps) {
        Grid box = box(
                d.mean().toDoubleArray(), Term.of(d.stddev()).times(10).tensor().toDoubleArray(), steps);
        return box.withEventShape(d.eventShape());
    }

    /** Vectors of three proportions, evenly spaced in the logs of their ratios. */
    public static Grid simplex() {
        Grid plane = box(new double[2], new double[] {30, 30}, 120);
        Tensor zeros = Creation.zeros(Shape.of(plane.points.shape().nrows(), 1), FLOAT64);
        Tensor points = Reductions.softmax(Joining.concat(List.of(plane.points, zeros), 1), -1);
        return new Grid(points, Term.of(Reductions.prod(points, Axes.LAST)).times(plane.weights));
    }

    /** The same grid after substituting exp(x) for each x. */
    public Grid exponentiated() {
        Tensor rows = Reshaping.reshape(points, points.shape().nrows(), -1);
        Term stretch = Classes.sum(Term.of(rows)).exp();
        return new Grid(Analytic.exp(points), stretch.times(weights));
    }

    public Grid withEventShape(Shape event) {
        return new Grid(
                Reshaping.reshape(points, Shape.of(points.shape().nrows()).append(event.dims())), weights);
    }

    private static Grid product(double[][] axes, double weight) {
        int count = Arrays.stream(axes).mapToInt(axis -> axis.length).reduce(1, Math::multiplyExact);
        double[] values = new double[count * axes.length];
        for (int point = 0; point < count; point++) {
            for (int axis = 0, rest = point; axis < axes.length; rest /= axes[axis++].length) {
                values[point * axes.length + axis] = axes[axis][rest % axes[axis].length];
            }
        }
        return new Grid(Tensor.of(Shape.of(count, axes.length), Buffer.wrap(values)), Term.of(weight));
    }
}
