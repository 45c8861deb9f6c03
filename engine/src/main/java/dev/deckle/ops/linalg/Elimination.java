package dev.deckle.ops.linalg;

/** The factorisations and substitutions, in place on one float64 matrix. */
final class Elimination {
    /** The size up to which a block is worked element by element, not halved. */
    private static final int DIRECT = 8;

    private Elimination() {}

    /** Replaces {@code b} by x, where t x = b. Only one triangle of {@code t} is read. */
    static void substitute(Matrix t, boolean lower, boolean unitDiagonal, Matrix b) {
        int n = t.rows();
        if (n <= DIRECT) {
            substituteDirectly(t, lower, unitDiagonal, b);
            return;
        }
        int known = n / 2;
        int rest = n - known;
        int first = lower ? 0 : rest;
        int second = lower ? known : 0;
        substitute(t.block(first, first, known, known), lower, unitDiagonal, b.rowRange(first, known));
        Product.add(-1, t.block(second, first, rest, known), b.rowRange(first, known), b.rowRange(second, rest), false);
        substitute(t.block(second, second, rest, rest), lower, unitDiagonal, b.rowRange(second, rest));
    }

    private static void substituteDirectly(Matrix t, boolean lower, boolean unitDiagonal, Matrix b) {
        double[] factors = t.data().doubles();
        double[] x = b.data().doubles();
        int n = t.rows();
        int across = b.columnStride();
        int end = b.columns() * across;
        for (int step = 0; step < n; step++) {
            int row = lower ? step : n - 1 - step;
            int at = b.index(row, 0);
            for (int solved = lower ? 0 : row + 1; solved < (lower ? row : n); solved++) {
                double factor = factors[t.index(row, solved)];
                int from = b.index(solved, 0);
                for (int column = 0; column < end; column += across) {
                    x[at + column] -= factor * x[from + column];
                }
            }
            double pivot = factors[t.index(row, row)];
            for (int column = 0; column < end && !unitDiagonal; column += across) {
                x[at + column] /= pivot;
            }
        }
    }

    /**
     * Replaces the upper triangle of the row-major {@code a} by u, where uᵀu = a, and spoils the lower one.
     *
     * @return the number of rows that were factored: all, unless the matrix is not positive definite
     */
    static int cholesky(Matrix a) {
        int n = a.rows();
        if (n <= DIRECT) {
            return choleskyDirectly(a);
        }
        int half = n / 2;
        Matrix corner = a.block(0, 0, half, half);
        int factored = cholesky(corner);
        if (factored < half) {
            return factored;
        }
        Matrix side = a.block(0, half, half, n - half);
        Matrix rest = a.block(half, half, n - half, n - half);
        substitute(corner.transposed(), true, false, side);
        Product.add(-1, side.transposed(), side, rest, false);
        return half + cholesky(rest);
    }

    private static int choleskyDirectly(Matrix a) {
        double[] values = a.data().doubles();
        for (int row = 0; row < a.rows(); row++) {
            for (int column = row; column < a.rows(); column++) {
                double rest = values[a.index(row, column)];
                for (int above = 0; above < row; above++) {
                    rest -= values[a.index(above, row)] * values[a.index(above, column)];
                }
                if (column == row && !(rest > 0)) {
                    return row;
                }
                values[a.index(row, column)] = column == row ? Math.sqrt(rest) : rest / values[a.index(row, row)];
            }
        }
        return a.rows();
    }

    /**
     * Replaces the row-major {@code a} by the factors l and u of its reordered rows; l's diagonal of ones is left out.
     *
     * @return for each row in turn, the row with which it was exchanged
     */
    static int[] lu(Matrix a) {
        int[] exchanges = new int[a.rows()];
        eliminate(a, 0, a.rows(), exchanges);
        return exchanges;
    }

    private static void eliminate(Matrix a, int from, int columns, int[] exchanges) {
        if (columns <= DIRECT) {
            for (int column = from; column < from + columns; column++) {
                exchanges[column] = pivot(a, column, from + columns);
            }
            return;
        }
        int half = columns / 2;
        int middle = from + half;
        int below = a.rows() - middle;
        eliminate(a, from, half, exchanges);
        Matrix side = a.block(from, middle, half, columns - half);
        substitute(a.block(from, from, half, half), true, true, side);
        Product.add(
                -1, a.block(middle, from, below, half), side, a.block(middle, middle, below, columns - half), false);
        eliminate(a, middle, columns - half, exchanges);
    }

    /** Brings the largest value on or under the diagonal up to it, and clears those under it as far as column {@code end}. */
    private static int pivot(Matrix a, int column, int end) {
        double[] values = a.data().doubles();
        int best = column;
        for (int row = column + 1; row < a.rows(); row++) {
            best = Math.abs(values[a.index(row, column)]) > Math.abs(values[a.index(best, column)]) ? row : best;
        }
        exchange(a, column, best);
        double pivot = values[a.index(column, column)];
        for (int row = column + 1; row < a.rows() && pivot != 0; row++) {
            double factor = values[a.index(row, column)] / pivot;
            values[a.index(row, column)] = factor;
            for (int next = column + 1; next < end; next++) {
                values[a.index(row, next)] -= factor * values[a.index(column, next)];
            }
        }
        return best;
    }

    /** Moves the values under the diagonal to their mirror places, and leaves zeros. */
    static void moveAcrossDiagonal(Matrix a) {
        double[] values = a.data().doubles();
        // A few rows at a time use the whole of each cache line on both sides.
        for (int first = 0; first < a.rows(); first += DIRECT) {
            int end = Math.min(first + DIRECT, a.rows());
            for (int j = 0; j < end; j++) {
                for (int i = Math.max(first, j + 1); i < end; i++) {
                    values[a.index(j, i)] = values[a.index(i, j)];
                    values[a.index(i, j)] = 0;
                }
            }
        }
    }

    static void exchange(Matrix a, int row, int other) {
        double[] values = a.data().doubles();
        for (int column = 0; column < a.columns() && row != other; column++) {
            double held = values[a.index(row, column)];
            values[a.index(row, column)] = values[a.index(other, column)];
            values[a.index(other, column)] = held;
        }
    }
}
