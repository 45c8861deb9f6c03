package dev.deckle.ops;

import static dev.deckle.ops.Arithmetic.add;
import static dev.deckle.ops.Arithmetic.divide;
import static dev.deckle.ops.Arithmetic.multiply;
import static dev.deckle.ops.Arithmetic.subtract;
import static dev.deckle.ops.Reshaping.cast;
import static dev.deckle.tensor.DType.FLOAT64;
import static dev.deckle.tensor.DType.INT64;

import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Grouping;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.ops.kernel.Reducer;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Locale;

/** What can be said of each group of values, whether the groups lie along axes or in segments. */
public enum Statistic {
    SUM,
    PROD,
    MIN,
    MAX,
    ALL,
    ANY,
    /** Of dense integers it is truncated, and of ragged ones it is float64, as in TensorFlow. */
    MEAN,
    VARIANCE,
    STD,
    LOGSUMEXP;

    private final String op = "reduce_" + name().toLowerCase(Locale.ROOT);

    /** One value for each group of {@code x}. */
    public Tensor of(Tensor x, Grouping groups) {
        check(x);
        return switch (this) {
            case SUM -> groups.sum(x, x.dtype());
            case PROD ->
                groups.reduce(Reducer.PROD, x, (g, y) -> multiply(groups.spread(g), productOfOthers(x, groups)));
            case MIN, ALL -> extreme(Reducer.MIN, x, groups);
            case MAX, ANY -> extreme(Reducer.MAX, x, groups);
            case MEAN ->
                x.dtype().isInteger() && !x.isRagged() ? truncatedMean(x, groups) : rounded(mean(x, groups), x);
            case VARIANCE -> rounded(variance(x, groups), x);
            case STD -> rounded(Magnitudes.deviations(x, groups, wide -> Analytic.sqrt(variance(wide, groups))), x);
            case LOGSUMEXP -> logSumExp(x, groups);
        };
    }

    private void check(Tensor x) {
        if (this == ALL || this == ANY) {
            DTypes.requireBool(op, x);
        } else if (this == LOGSUMEXP || ((this == VARIANCE || this == STD) && !x.isRagged())) {
            DTypes.requireFloating(op, x);
        } else {
            DTypes.requireNumeric(op, x);
        }
    }

    /** From running products on both sides: dividing the total would fail at a zero. */
    private static Tensor productOfOthers(Tensor x, Grouping groups) {
        return multiply(Scans.productBefore(x, groups, false), Scans.productBefore(x, groups, true));
    }

    /** Equal extremes share the gradient. */
    private static Tensor extreme(Reducer reducer, Tensor x, Grouping groups) {
        return groups.reduce(reducer, x, (g, y) -> {
            Tensor chosen = cast(Logic.equal(x, groups.spread(y)), x.dtype());
            return multiply(chosen, groups.spread(divide(g, groups.sum(chosen, x.dtype()))));
        });
    }

    private static Tensor rounded(Tensor wide, Tensor x) {
        return cast(wide, x.dtype().isFloating() ? x.dtype() : FLOAT64);
    }

    static Tensor mean(Tensor x, Grouping groups) {
        Tensor total = groups.sum(x.dtype() == INT64 ? cast(x, FLOAT64) : x, FLOAT64);
        return divide(total, cast(groups.counts(), FLOAT64));
    }

    private static Tensor truncatedMean(Tensor x, Grouping groups) {
        Tensor counts = cast(groups.counts(), INT64);
        return cast(
                Arithmetic.truncateDivide(groups.sum(x, INT64), Arithmetic.maximum(counts, counts.like(1))), x.dtype());
    }

    /** In two passes, so that a large mean cancels nothing. */
    private static Tensor variance(Tensor x, Grouping groups) {
        Tensor wide = cast(x, FLOAT64);
        Tensor counts = cast(groups.counts(), FLOAT64);
        Tensor means = divide(groups.sum(wide, FLOAT64), counts);
        Tensor centres = means.size() == 1 ? Reshaping.reshape(means, Shape.SCALAR) : groups.spread(means);
        return divide(groups.sum(Arithmetic.squaredDifference(wide, centres), FLOAT64), counts);
    }

    private static Tensor logSumExp(Tensor x, Grouping groups) {
        Tensor shift = finiteMax(x, groups);
        Tensor total = groups.sum(Analytic.exp(subtract(x, groups.spread(shift))), x.dtype());
        // The log of an empty sum is -inf, and must not send an infinite gradient to terms that are 0.
        Tensor empty = Logic.equal(total, x.like(0));
        Tensor log = Analytic.log(Logic.where(empty, x.like(1), total));
        return Logic.where(empty, x.like(Double.NEGATIVE_INFINITY), add(log, shift));
    }

    /** Each group's greatest value, or 0 where that is not finite, as a constant to take off before {@code exp}. */
    private static Tensor finiteMax(Tensor x, Grouping groups) {
        return Recording.unrecorded(() -> {
            Tensor max = MAX.of(x, groups);
            return Logic.where(Logic.isFinite(max), max, x.like(0));
        });
    }
}
