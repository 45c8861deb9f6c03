package dev.deckle.ops.linalg;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.function.IntToDoubleFunction;

/** The triangular factors of each of a batch of square matrices, with partial pivoting. */
final class Lu {
    private final Shape items;
    private final int n;
    private final Buffer factors;
    private final int[] exchanges;

    Lu(Tensor x) {
        items = Batch.itemsOf(x.shape());
        n = x.shape().dim(x.rank() - 1);
        factors = Solvers.workingCopy(x);
        exchanges = Sizes.newInts((long) items.size() * n);
        Solvers.forEachSystem(items, n, n, i -> System.arraycopy(Elimination.lu(matrix(i)), 0, exchanges, i * n, n));
    }

    /** The shape with an element for each matrix. */
    Shape items() {
        return items;
    }

    private Matrix matrix(int item) {
        return Matrix.rowMajor(factors, item * n * n, n, n);
    }

    private double pivot(int item, int row) {
        return factors.doubles()[(item * n + row) * n + row];
    }

    /** A pivot, negated if its row was exchanged. Their product is the determinant. */
    private double signedPivot(int item, int row) {
        return exchanges[item * n + row] == row ? pivot(item, row) : -pivot(item, row);
    }

    /** Whether a pivot is no larger than the rounding error of the terms that were taken from it, at any scale. */
    private boolean isLost(int item, int row) {
        double[] values = factors.doubles();
        int start = item * n * n;
        double taken = 0;
        for (int k = 0; k < row; k++) {
            taken += Math.abs(values[start + row * n + k] * values[start + k * n + row]);
        }
        return Math.abs(pivot(item, row)) <= 4 * Math.ulp(1.0) * taken;
    }

    /** Replaces {@code rhs} by the solution. */
    void solve(int item, Matrix rhs) {
        for (int row = 0; row < n; row++) {
            double pivot = pivot(item, row);
            if (Double.isNaN(pivot) || isLost(item, row)) {
                throw INVALID_ARGUMENT.of(
                        "%s has no inverse: %s",
                        Solvers.describe(items, item),
                        Double.isNaN(pivot)
                                ? "it holds NaN"
                                : "column " + row + " is zero, or a combination of those before it");
            }
            Elimination.exchange(rhs, row, exchanges[item * n + row]);
        }
        Elimination.substitute(matrix(item), true, true, rhs);
        Elimination.substitute(matrix(item), false, false, rhs);
    }

    Tensor perMatrix(DType dtype, IntToDoubleFunction value) {
        Buffer values = Buffer.allocate(dtype, items.size());
        Batch.forEach(items.size(), n, i -> values.setDouble(i, value.applyAsDouble(i)));
        return Tensor.of(items, values);
    }

    double determinant(int item) {
        double product = 1;
        int exponent = 0;
        for (int row = 0; row < n; row++) {
            // The exponent is kept apart, so that no partial product overflows when the whole does not.
            product *= signedPivot(item, row);
            int scale = Math.getExponent(product);
            product = Math.scalb(product, -scale);
            exponent += scale;
        }
        return Math.scalb(product, exponent) + 0.0;
    }

    double sign(int item) {
        double sign = 1;
        for (int row = 0; row < n; row++) {
            sign *= Math.signum(signedPivot(item, row));
        }
        return sign + 0.0;
    }

    double logAbsDeterminant(int item) {
        double sum = 0;
        for (int row = 0; row < n; row++) {
            sum += Math.log(Math.abs(pivot(item, row)));
        }
        return sum;
    }
}
