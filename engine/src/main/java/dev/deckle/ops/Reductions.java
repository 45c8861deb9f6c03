package dev.deckle.ops;

import static dev.deckle.ops.Arithmetic.subtract;

import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Grouping;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.tensor.Tensor;

/** Reductions along axes. Ragged rows that are reduced across line up by position. */
public final class Reductions {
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
        return subtract(x, groups.spread(Recording.unrecorded(() -> Statistic.MAX.of(x, groups))));
    }
}
