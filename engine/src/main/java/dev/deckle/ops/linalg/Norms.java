package dev.deckle.ops.linalg;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.Analytic;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Statistic;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Grouping;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;

/** The sizes of vectors and matrices. */
public final class Norms {
    /** A sum of powers from here up has lost no digit to terms that were subnormal. */
    private static final double LEAST_SAFE_FLOAT = Float.MIN_NORMAL / Math.ulp(1f);

    private static final double LEAST_SAFE_DOUBLE = Double.MIN_NORMAL / Math.ulp(1.0);

    private Norms() {}

    /** The {@code order}-norm of the values along {@code axes}. Over a matrix, order 2 is the Frobenius norm. */
    public static Tensor ofVectors(Tensor x, double order, Axes axes) {
        if (!(order > 0)) {
            throw VALUE_ERROR.of("a norm's order must be above 0, not %s", order);
        } else if (order == 1 || Double.isInfinite(order)) {
            return Reductions.reduce(order == 1 ? Statistic.SUM : Statistic.MAX, Arithmetic.abs(x), axes);
        }
        DTypes.requireFloating("norm", x);
        Grouping groups = axes.group(x.shape());
        Tensor totals = sumsOfPowers(x, order, groups);
        Tensor least = x.like(x.dtype() == DType.FLOAT32 ? LEAST_SAFE_FLOAT : LEAST_SAFE_DOUBLE);
        Tensor safe = Logic.and(Logic.greaterEqual(totals, least), Logic.isFinite(totals));
        return Logic.allTrue(safe) ? root(totals, order) : rescaled(x, order, groups, totals, safe);
    }

    /** Where the powers overflow or vanish, measures in units of the group's greatest value. A norm of 0 has no slope. */
    private static Tensor rescaled(Tensor x, double order, Grouping groups, Tensor plain, Tensor safe) {
        Tensor greatest = Recording.unrecorded(() -> Statistic.MAX.of(Arithmetic.abs(x), groups));
        Tensor zero = Logic.lessEqual(greatest, x.like(0));
        Tensor scalable = Logic.and(Logic.not(Logic.or(safe, zero)), Logic.isFinite(greatest));
        Tensor units = Logic.where(scalable, greatest, x.like(1));
        Tensor totals = Logic.anyTrue(scalable)
                ? sumsOfPowers(Arithmetic.divide(x, groups.spread(units)), order, groups)
                : plain;
        Tensor norms = Arithmetic.multiply(units, root(Logic.where(zero, x.like(1), totals), order));
        return Logic.where(zero, x.like(0), norms);
    }

    private static Tensor sumsOfPowers(Tensor x, double order, Grouping groups) {
        return groups.sum(
                order == 2 ? Arithmetic.square(x) : Arithmetic.pow(Arithmetic.abs(x), x.like(order)), x.dtype());
    }

    private static Tensor root(Tensor x, double order) {
        return order == 2 ? Analytic.sqrt(x) : Arithmetic.pow(x, x.like(1 / order));
    }

    /** The largest sum of magnitudes down a column, for order 1, or along a row, for an infinite order. */
    public static Tensor ofMatrices(Tensor x, double order, int rowAxis, int columnAxis, boolean keepDims) {
        if (order != 1 && order != Double.POSITIVE_INFINITY) {
            throw NOT_SUPPORTED.of("the matrix norm of order %s is not built; there are 'fro', 1 and inf", order);
        }
        Tensor sums = ofVectors(x, 1, Axes.of(order == 1 ? rowAxis : columnAxis).keepDims());
        Axes both = Axes.of(rowAxis, columnAxis);
        return Reductions.max(sums, keepDims ? both.keepDims() : both);
    }

    /** {@code x} scaled to length 1 along {@code axes}. A squared length counts as {@code epsilon} at least. */
    public static Tensor normalize(Tensor x, Axes axes, double epsilon) {
        Tensor lengths = ofVectors(x, 2, axes.keepDims());
        return Arithmetic.divide(x, Arithmetic.maximum(lengths, x.like(Math.sqrt(Math.max(epsilon, 0)))));
    }
}
