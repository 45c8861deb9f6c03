package dev.deckle.library.numpy;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.ops.Analytic;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Extremes;
import dev.deckle.ops.Gathering;
import dev.deckle.ops.Index;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Magnitudes;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Scans;
import dev.deckle.ops.Slicing;
import dev.deckle.ops.Sorting;
import dev.deckle.ops.Statistic;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** The reductions, running totals and order statistics. */
final class ArrayStatistics {
    private static final String MATRIX = "[[1, 5], [4, 2]]";

    private ArrayStatistics() {}

    static void declare(Functions np) {
        np.withMethod(
                "sum(a, axis=None, dtype=None, out=None, keepdims=False)",
                MATRIX,
                "axis=0",
                "The sum.",
                (x, args) -> Reductions.sum(summand(x, args), Specifiers.axes(args)));
        np.withMethod(
                "prod(a, axis=None, dtype=None, out=None, keepdims=False)",
                MATRIX,
                "axis=0",
                "The product.",
                (x, args) -> Reductions.prod(summand(x, args), Specifiers.axes(args)));
        np.withMethod(
                "mean(a, axis=None, dtype=None, out=None, keepdims=False)",
                MATRIX,
                "axis=0",
                "The mean.",
                (x, args) -> Reductions.mean(real(x, args), Specifiers.axes(args)));
        np.withMethod(
                "var(a, axis=None, dtype=None, out=None, ddof=0, keepdims=False)",
                MATRIX,
                "ddof=1",
                "The variance, over the count less ddof.",
                (x, args) -> variance(real(x, args), args));
        np.withMethod(
                "std(a, axis=None, dtype=None, out=None, ddof=0, keepdims=False)",
                MATRIX,
                "axis=1",
                "The standard deviation.",
                (x, args) -> deviation(real(x, args), Specifiers.axes(args), wide -> variance(wide, args)));
        np.withMethod(
                        "max(a, axis=None, out=None, keepdims=False)",
                        MATRIX,
                        "axis=1",
                        "The greatest value.",
                        (x, args) -> extreme(Statistic.MAX, x, Specifiers.axes(args)))
                .alias("np.amax");
        np.withMethod(
                        "min(a, axis=None, out=None, keepdims=False)",
                        MATRIX,
                        "axis=1",
                        "The least value.",
                        (x, args) -> extreme(Statistic.MIN, x, Specifiers.axes(args)))
                .alias("np.amin");
        np.withMethod(
                "all(a, axis=None, out=None, keepdims=False)",
                MATRIX,
                "",
                "Whether every value is true.",
                (x, args) -> Reductions.all(ArrayMath.truths(x), Specifiers.axes(args)));
        np.withMethod(
                "any(a, axis=None, out=None, keepdims=False)",
                MATRIX,
                "",
                "Whether some value is true.",
                (x, args) -> Reductions.any(ArrayMath.truths(x), Specifiers.axes(args)));
        np.ofArray(
                "count_nonzero(a, axis=None, *, keepdims=False)",
                "[0, 3, 4]",
                "How many values are true or not zero.",
                (x, args) -> count(ArrayMath.truths(x), Specifiers.axes(args)));
        np.withMethod(
                "argmax(a, axis=None)",
                MATRIX,
                "axis=1",
                "The first position of the greatest value, or of NaN.",
                (x, args) -> position(Extremes::argmax, x, args));
        np.withMethod(
                "argmin(a, axis=None)",
                MATRIX,
                "axis=1",
                "The first position of the least value, or of NaN.",
                (x, args) -> position(Extremes::argmin, x, args));
        np.withMethod(
                "cumsum(a, axis=None, dtype=None)",
                MATRIX,
                "",
                "The running sum.",
                (x, args) ->
                        Scans.cumsum(flatUnlessAxis(summand(x, args), args), Specifiers.axis(args, 0), false, false));
        np.withMethod(
                "cumprod(a, axis=None, dtype=None)",
                MATRIX,
                "",
                "The running product.",
                (x, args) ->
                        Scans.cumprod(flatUnlessAxis(summand(x, args), args), Specifiers.axis(args, 0), false, false));
        np.ofArray(
                "diff(a, n=1, axis=-1)",
                "[0, 2, 2, 5]",
                "The differences between neighbours, taken n times.",
                ArrayStatistics::diff);
        np.ofArray(
                "average(a, axis=None, weights=None, *, keepdims=False)",
                "[1, 2], weights=[3, 1]",
                "The weighted mean.",
                ArrayStatistics::average);
        declareIgnoringNan(np);
        declareQuantiles(np);
    }

    private static Tensor summand(Tensor x, Arguments args) {
        return Reshaping.cast(x, Promotion.dtype(args, totalDType(x)));
    }

    private static DType totalDType(Tensor x) {
        return x.dtype().isFloating() ? x.dtype() : DType.INT64;
    }

    private static Tensor real(Tensor x, Arguments args) {
        return Promotion.real(Reshaping.cast(x, Promotion.dtype(args, x.dtype())));
    }

    private static Tensor count(Tensor flags, Axes axes) {
        return Reductions.sum(Reshaping.cast(flags, DType.INT64), axes);
    }

    private static Tensor variance(Tensor x, Arguments args) {
        Tensor variance = Reductions.variance(x, Specifiers.axes(args));
        double count = (double) x.size() / variance.size();
        double lost = args.asDouble("ddof");
        return lost == 0 ? variance : Arithmetic.multiply(variance, variance.like(count / Math.max(count - lost, 0)));
    }

    private static Tensor deviation(Tensor x, Axes axes, UnaryOperator<Tensor> variance) {
        Tensor roots = Magnitudes.deviations(x, axes.group(x.shape()), wide -> Analytic.sqrt(variance.apply(wide)));
        return Reshaping.cast(roots, x.dtype());
    }

    static Tensor extreme(Statistic statistic, Tensor x, Axes axes) {
        Tensor result = Reductions.reduce(statistic, ArrayMath.ordered(x), axes);
        if (x.size() == 0 && result.size() > 0) {
            throw VALUE_ERROR.of(
                    "an array of the shape %s has no values here, so it has no %s",
                    x.shape(), statistic == Statistic.MAX ? "greatest" : "least");
        }
        return Reshaping.cast(result, x.dtype());
    }

    /** The flattened values when the argument {@code axis} is None. */
    static Tensor flatUnlessAxis(Tensor x, Arguments args) {
        return args.isNone("axis") ? ArrayShapes.flat(x) : x;
    }

    private static Tensor position(BiFunction<Tensor, Integer, Tensor> find, Tensor values, Arguments args) {
        Tensor x = flatUnlessAxis(values, args);
        int axis = Specifiers.axis(args, 0);
        Tensor found = find.apply(x, axis);
        if (!x.dtype().isFloating()) {
            return found;
        }
        Tensor missing = Logic.isNan(x);
        Tensor hasNan = Reductions.any(missing, Axes.of(axis));
        return Logic.anyTrue(hasNan) ? Logic.where(hasNan, Extremes.argmax(missing, axis), found) : found;
    }

    private static Tensor diff(Tensor x, Arguments args) {
        int axis = x.shape().axis(args.asInt("axis"));
        if (args.asLong("n") < 0) {
            throw VALUE_ERROR.of("n must be 0 or more, not %d", args.asLong("n"));
        }
        Tensor result = x;
        for (long left = Math.min(args.asLong("n"), x.shape().dim(axis)); left > 0; left--) {
            Tensor later = Slicing.along(result, axis, Index.between(1, Integer.MAX_VALUE));
            Tensor earlier = Slicing.along(result, axis, Index.between(0, -1));
            result = x.dtype() == DType.BOOL ? Logic.xor(later, earlier) : Arithmetic.subtract(later, earlier);
        }
        return result;
    }

    private static Tensor average(Tensor x, Arguments args) {
        Axes axes = Specifiers.axes(args);
        if (args.isNone("weights")) {
            return Reductions.mean(Promotion.real(x), axes);
        }
        List<Tensor> both = Promotion.operands(List.of(x, args.get("weights"))).stream()
                .map(Promotion::real)
                .toList();
        Tensor weights = both.get(1);
        if (weights.rank() == 1 && !args.isNone("axis")) {
            int length = x.shape().dim(x.shape().axis(args.asInt("axis")));
            if (weights.size() != length) {
                throw VALUE_ERROR.of("there are %d weights for the %d values along the axis", weights.size(), length);
            }
            while (weights.rank() < x.rank() - x.shape().axis(Specifiers.axis(args, 0))) {
                weights = Reshaping.expandDims(weights, -1);
            }
        } else if (!weights.shape().equals(x.shape())) {
            throw VALUE_ERROR.of(
                    "weights of the shape %s fit values of the shape %s only along an axis",
                    weights.shape(), x.shape());
        }
        weights = Reshaping.broadcastTo(weights, x.shape());
        return Arithmetic.divide(
                Reductions.sum(Arithmetic.multiply(both.get(0), weights), axes), Reductions.sum(weights, axes));
    }

    private static void declareIgnoringNan(Functions np) {
        ignoringNan(np, "sum", (x, axes) -> Reductions.sum(withoutNan(Reshaping.cast(x, totalDType(x)), 0), axes));
        ignoringNan(np, "mean", (x, axes) -> nanMean(Promotion.real(x), axes));
        ignoringNan(np, "std", (x, axes) -> deviation(Promotion.real(x), axes, wide -> nanVariance(wide, axes)));
        ignoringNan(np, "max", (x, axes) -> nanExtreme(Statistic.MAX, x, Double.NEGATIVE_INFINITY, axes));
        ignoringNan(np, "min", (x, axes) -> nanExtreme(Statistic.MIN, x, Double.POSITIVE_INFINITY, axes));
    }

    private static void ignoringNan(Functions np, String name, BiFunction<Tensor, Axes, Tensor> op) {
        np.ofArray(
                "nan" + name + "(a, axis=None, *, keepdims=False)",
                "[1.0, np.nan, 3.0]",
                "As np." + name + ", passing over NaN.",
                (x, args) -> op.apply(x, Specifiers.axes(args)));
    }

    private static Tensor withoutNan(Tensor x, double instead) {
        return x.dtype().isFloating() ? Logic.where(Logic.isNan(x), x.like(instead), x) : x;
    }

    private static Tensor nanMean(Tensor x, Axes axes) {
        return Arithmetic.divide(
                Reductions.sum(withoutNan(x, 0), axes), Reshaping.cast(count(Logic.equal(x, x), axes), x.dtype()));
    }

    private static Tensor nanVariance(Tensor x, Axes axes) {
        return nanMean(Arithmetic.squaredDifference(x, nanMean(x, axes.keepDims())), axes);
    }

    private static Tensor nanExtreme(Statistic statistic, Tensor x, double worst, Axes axes) {
        Tensor result = extreme(statistic, withoutNan(x, worst), axes);
        return x.dtype().isFloating()
                ? Logic.where(Reductions.all(Logic.isNan(x), axes), x.like(Double.NaN), result)
                : result;
    }

    private static void declareQuantiles(Functions np) {
        np.ofArray(
                "median(a, axis=None)",
                "[4, 1, 2, 9]",
                "The middle value, or the mean of the two there.",
                (x, args) -> quantiles(x, Tensor.scalar(DType.FLOAT64, 0.5), args));
        np.ofArray(
                "quantile(a, q, axis=None, *, method='linear')",
                "[4, 1, 2, 9], [0.25, 0.75]",
                "The values at fractions of the way through the sorted ones, interpolated.",
                (x, args) -> quantilesOutOf(1, x, args));
        np.ofArray(
                "percentile(a, q, axis=None, *, method='linear')",
                "[4, 1, 2, 9], [25, 75]",
                "As np.quantile, in percent.",
                (x, args) -> quantilesOutOf(100, x, args));
    }

    private static Tensor quantilesOutOf(double whole, Tensor x, Arguments args) {
        Tensor q = Promotion.tensor(args.get("q"), DType.FLOAT64);
        DType dtype = Promotion.commonDType(List.of(Promotion.real(x), args.get("q")));
        return quantiles(Reshaping.cast(x, dtype), Arithmetic.divide(q, q.like(whole)), args);
    }

    private static Tensor quantiles(Tensor values, Tensor fractions, Arguments args) {
        if (Arrays.stream(fractions.toDoubleArray()).anyMatch(q -> !(q >= 0 && q <= 1))) {
            throw VALUE_ERROR.of("a quantile is from 0 to 1, and a percentile from 0 to 100");
        }
        Tensor x = Reshaping.moveAxis(flatUnlessAxis(Promotion.real(values), args), Specifiers.axis(args, 0), 0);
        if (x.shape().nrows() == 0) {
            throw VALUE_ERROR.of("an array of the shape %s has no values here, so it has no quantiles", values.shape());
        }

        Tensor places = Arithmetic.multiply(fractions, fractions.like(x.shape().nrows() - 1));
        DoubleSummaryStatistics ranks = Arrays.stream(places.toDoubleArray()).summaryStatistics();
        Tensor sorted = Sorting.partition(x, 0, (int) ranks.getMin(), (int) Math.max(ranks.getMax(), 0) + 2);
        Tensor below = Gathering.gather(sorted, Reshaping.cast(Arithmetic.floor(places), DType.INT64));
        Tensor above = Gathering.gather(sorted, Reshaping.cast(Arithmetic.ceil(places), DType.INT64));
        Tensor weights = Reshaping.cast(Arithmetic.subtract(places, Arithmetic.floor(places)), x.dtype());
        while (weights.rank() < below.rank()) {
            weights = Reshaping.expandDims(weights, -1);
        }
        return Logic.where(
                Reductions.any(Logic.isNan(x), Axes.of(0)), x.like(Double.NaN), between(below, above, weights));
    }

    /** Across a gap that is not finite, the two ends are weighted apart. */
    private static Tensor between(Tensor below, Tensor above, Tensor weights) {
        Tensor gap = Arithmetic.subtract(above, below);
        Tensor stepped = Arithmetic.add(below, Arithmetic.multiply(gap, weights));
        Tensor weighted = Arithmetic.add(
                Arithmetic.multiply(below, Arithmetic.subtract(weights.like(1), weights)),
                Arithmetic.multiply(above, weights));
        return Logic.where(Logic.equal(below, above), below, Logic.where(Logic.isFinite(gap), stepped, weighted));
    }
}
