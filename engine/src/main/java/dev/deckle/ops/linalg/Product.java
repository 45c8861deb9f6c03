package dev.deckle.ops.linalg;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.DType;

/** The kernel under all of linear algebra: one matrix product. Which code runs it depends on the sizes alone. */
final class Product {
    /** The multiplications from which a product repays copying it to native memory, or waking a thread. */
    static final long LARGE = 1 << 17;

    private static final int THIN = 8;

    private Product() {}

    /** Whether ND4J runs a float product of these sizes. The others take float64 or int64. */
    static boolean isNative(int rows, int inner, int columns) {
        long steps = (long) rows * inner * columns;
        return steps >= (Math.min(rows, Math.min(inner, columns)) >= THIN ? LARGE : THIN * LARGE);
    }

    /** Adds {@code sign * a * b} to {@code c}. With {@code blank}, the caller knows that {@code c} is all zeros. */
    static void add(int sign, Matrix a, Matrix b, Matrix c, boolean blank) {
        if (!c.isRowMajor()) {
            add(sign, b.transposed(), a.transposed(), c.transposed(), blank);
            return;
        }
        DType dtype = c.data().dtype();
        long stepsInRow = (long) a.columns() * c.columns();
        if (dtype == DType.FLOAT32 || (dtype == DType.FLOAT64 && isNative(c.rows(), a.columns(), c.columns()))) {
            NativeProduct.add(sign, a, b, c, blank);
        } else if (stepsInRow * c.rows() < LARGE) {
            addRows(sign, a, b, c, 0, c.rows());
        } else {
            Budget.current().poll(stepsInRow);
            Parallel.forChunks(
                    c.rows(), (int) (LARGE / stepsInRow) + 1, (from, to) -> addRows(sign, a, b, c, from, to));
        }
    }

    private static void addRows(int sign, Matrix a, Matrix b, Matrix c, int from, int to) {
        for (int row = from; row < to; row++) {
            if (c.data().dtype() == DType.FLOAT64) {
                addRealRow(sign, a, b, c, row);
            } else {
                addIntegerRow(sign, a, b, c, row);
            }
        }
    }

    private static void addRealRow(int sign, Matrix a, Matrix b, Matrix c, int row) {
        double[] left = a.data().doubles();
        double[] right = b.data().doubles();
        double[] out = c.data().doubles();
        int inner = a.columns();
        int along = a.columnStride();
        int down = b.rowStride();
        int across = b.columnStride();
        int at = c.index(row, 0);
        int column = 0;
        // Four sums at once keep the adder busy, where each step of a single one would wait for the last.
        for (; column + 4 <= c.columns(); column += 4) {
            double first = 0;
            double second = 0;
            double third = 0;
            double fourth = 0;
            for (int k = 0, i = a.index(row, 0), j = b.index(0, column); k < inner; k++, i += along, j += down) {
                double factor = left[i];
                first += factor * right[j];
                second += factor * right[j + across];
                third += factor * right[j + 2 * across];
                fourth += factor * right[j + 3 * across];
            }
            out[at + column] += sign * first;
            out[at + column + 1] += sign * second;
            out[at + column + 2] += sign * third;
            out[at + column + 3] += sign * fourth;
        }
        for (; column < c.columns(); column++) {
            double sum = 0;
            for (int k = 0, i = a.index(row, 0), j = b.index(0, column); k < inner; k++, i += along, j += down) {
                sum += left[i] * right[j];
            }
            out[at + column] += sign * sum;
        }
    }

    private static void addIntegerRow(int sign, Matrix a, Matrix b, Matrix c, int row) {
        long[] right = b.data().longs();
        long[] out = c.data().longs();
        int at = c.index(row, 0);
        int across = b.columnStride();
        for (int k = 0; k < a.columns(); k++) {
            long factor = sign * a.data().longs()[a.index(row, k)];
            for (int column = 0, j = b.index(k, 0); column < c.columns(); column++, j += across) {
                out[at + column] += factor * right[j];
            }
        }
    }
}
