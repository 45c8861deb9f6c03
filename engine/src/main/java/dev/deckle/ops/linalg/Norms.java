package dev.deckle.ops.linalg;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.Analytic;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Statistic;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.tensor.Tensor;

/** The sizes of vectors and matrices. */
public final class Norms {
    private Norms() {}

    /** The {@code order}-norm of the values along {@code axes}. Over a matrix, order 2 is the Frobenius norm. */
    public static Tensor ofVectors(Tensor x, double order, Axes axes) {
        if (!(order > 0)) {
            throw VALUE_ERROR.of("a norm's order must be above 0, not %s", order);
        } else if (order == 1 || Double.isInfinite(order)) {
            return Reductions.reduce(order == 1 ? Statistic.SUM : Statistic.MAX, Arithmetic.abs(x), axes);
        }
        DTypes.requireFloating("norm", x);
        if (order == 2) {
            return Analytic.sqrt(Reductions.sum(Arithmetic.square(x), axes));
        }
        return Arithmetic.pow(
                Reductions.sum(Arithmetic.pow(Arithmetic.abs(x), x.like(order)), axes), x.like(1 / order));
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
        Tensor squares = Reductions.sum(Arithmetic.square(x), axes.keepDims());
        return Arithmetic.multiply(x, Analytic.rsqrt(Arithmetic.maximum(squares, x.like(epsilon))));
    }
}
