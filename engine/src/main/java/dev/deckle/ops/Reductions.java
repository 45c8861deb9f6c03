package dev.deckle.ops;

import static dev.deckle.ops.Arithmetic.subtract;
import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Grouping;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;

/** Reductions along axes. Ragged rows that are reduced across line up by position. */
public final class Reductions {
    private static final int NOT_CHOSEN = Integer.MAX_VALUE;

    private Reductions() {}

    public static Tensor reduce(Statistic statistic, Tensor x, Axes axes) {
        return statistic.of(x, axes.group(x.shape()));
    }

    public static Tensor sum(Tensor x, Axes axes) {
        return reduce(Statistic.SUM, x, axes);
    }

    public static Tensor prod(Tensor x, Axes axes) {
        return reduce(Statistic.PROD, x, axes);
    }

    public static Tensor min(Tensor x, Axes axes) {
        return reduce(Statistic.MIN, x, axes);
    }

    public static Tensor max(Tensor x, Axes axes) {
        return reduce(Statistic.MAX, x, axes);
    }

    public static Tensor all(Tensor x, Axes axes) {
        return reduce(Statistic.ALL, x, axes);
    }

    public static Tensor any(Tensor x, Axes axes) {
        return reduce(Statistic.ANY, x, axes);
    }

    public static Tensor mean(Tensor x, Axes axes) {
        return reduce(Statistic.MEAN, x, axes);
    }

    public static Tensor variance(Tensor x, Axes axes) {
        return reduce(Statistic.VARIANCE, x, axes);
    }

    public static Tensor std(Tensor x, Axes axes) {
        return reduce(Statistic.STD, x, axes);
    }

    public static Tensor logSumExp(Tensor x, Axes axes) {
        return reduce(Statistic.LOGSUMEXP, x, axes);
    }

    /** The first position of the greatest value along {@code axis}, as int64. NaN is passed over. */
    public static Tensor argmax(Tensor x, int axis) {
        return positionOf(Statistic.MAX, Double.NEGATIVE_INFINITY, x, axis);
    }

    public static Tensor argmin(Tensor x, int axis) {
        return positionOf(Statistic.MIN, Double.POSITIVE_INFINITY, x, axis);
    }

    private static Tensor positionOf(Statistic extreme, double worst, Tensor x, int axis) {
        Shape shape = x.shape();
        int at = shape.axis(axis);
        Grouping groups = Grouping.along(shape, at);
        Tensor values = x.dtype() == DType.BOOL ? Reshaping.cast(x, DType.INT8) : x;
        if (x.dtype().isFloating()) {
            values = Logic.where(Logic.isNan(x), x.like(worst), x);
        }
        Tensor chosen = Logic.equal(values, groups.spread(extreme.of(values, groups)));
        Tensor positions = Creation.positions(shape, at);
        Tensor first = Statistic.MIN.of(Logic.where(chosen, positions, positions.like(NOT_CHOSEN)), groups);
        int[] found = first.buffer().ints();
        for (int group = 0; group < found.length; group++) {
            if (found[group] == NOT_CHOSEN) {
                throw INVALID_ARGUMENT.of(
                        "along axis %d of the shape %s there are no values at %s, so none has a position; leave out"
                                + " the empty rows first",
                        axis, shape, Arrays.toString(first.shape().indexOf(group, first.rank())));
            }
        }
        return Reshaping.cast(first, DType.INT64);
    }

    public static Tensor softmax(Tensor x, int axis) {
        Grouping groups = Grouping.along(x.shape(), x.shape().axis(axis));
        Tensor weights = Analytic.exp(shifted("softmax", x, groups));
        return Arithmetic.divide(weights, groups.spread(groups.sum(weights, x.dtype())));
    }

    public static Tensor logSoftmax(Tensor x, int axis) {
        Grouping groups = Grouping.along(x.shape(), x.shape().axis(axis));
        Tensor shifted = shifted("log_softmax", x, groups);
        return subtract(shifted, groups.spread(Analytic.log(groups.sum(Analytic.exp(shifted), x.dtype()))));
    }

    private static Tensor shifted(String op, Tensor x, Grouping groups) {
        DTypes.requireFloating(op, x);
        return subtract(x, groups.spread(Statistic.finiteMax(x, groups)));
    }
}
