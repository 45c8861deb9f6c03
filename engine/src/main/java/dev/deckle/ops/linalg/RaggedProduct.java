package dev.deckle.ops.linalg;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Lays out a product of ragged batches, in which each matrix has a size of its own but must be a rectangle. */
final class RaggedProduct {
    /** The width of a matrix that has no rows to show it. It fits any other. */
    private static final int UNKNOWN = -1;

    private final Tensor a;
    private final Tensor b;
    private final Shape items;
    private final Operand left;
    private final Operand right;

    RaggedProduct(Tensor a, Tensor b, boolean transposeA, boolean transposeB) {
        this.a = a;
        this.b = b;
        items = Batch.commonItems("matmul", a, b);
        left = new Operand(a.shape(), transposeA, items);
        right = new Operand(b.shape(), transposeB, items);
    }

    Tensor result() {
        int count = items.size();
        int[] inner = Sizes.newInts(count);
        Batch.inOrder(count, 1, i -> inner[i] = innerSize(i));
        IntUnaryOperator rows = i -> Math.max(left.rows(i), 0);
        IntUnaryOperator columns = i -> Math.max(right.columns(i), 0);
        Shape shape = shape(rows, columns);
        Operand product = new Operand(shape, false, items);
        return Products.multiply(
                count,
                a,
                left.batch(rows, i -> inner[i]),
                b,
                right.batch(i -> inner[i], columns),
                product.batch(rows, columns));
    }

    private int innerSize(int item) {
        int columns = left.columns(item);
        int rows = right.rows(item);
        if (columns != rows && columns != UNKNOWN && rows != UNKNOWN) {
            throw Products.mismatch("in matrix " + Arrays.toString(items.indexOf(item, items.rank())), columns, rows);
        }
        return Math.max(Math.max(columns, rows), 0);
    }

    private Shape shape(IntUnaryOperator rows, IntUnaryOperator columns) {
        if (items.rank() == 0) {
            return Shape.of(rows.applyAsInt(0), columns.applyAsInt(0));
        }
        int height = left.declared(0);
        int width = right.declared(1);
        RowPartition matrices = height == Shape.RAGGED
                ? RowPartition.ofLengths(items.size(), rows)
                : RowPartition.uniform(items.size(), height);
        List<RowPartition> levels = items.levels();
        levels.add(matrices);
        if (width == Shape.RAGGED) {
            int[] owners = matrices.valuesToRows().targets();
            levels.add(RowPartition.ofLengths(owners.length, row -> columns.applyAsInt(owners[row])));
        } else {
            levels.add(RowPartition.uniform(matrices.nvals(), width));
        }
        int raggedRank = width == Shape.RAGGED
                ? items.rank() + 1
                : left.hasRaggedMatrices() || right.hasRaggedMatrices() ? items.rank() : items.raggedRank();
        return Shape.ofLevels(levels, raggedRank, Broadcast.rowSplitsDType(left.shape, right.shape));
    }

    /** The matrices of one shape, as each item of the product sees them. */
    private static final class Operand {
        private final Shape shape;
        private final boolean transposed;
        private final boolean separate;
        private final IntUnaryOperator source;
        private final RowPartition matrices;
        private final RowPartition lines;

        Operand(Shape shape, boolean transposed, Shape items) {
            this.shape = shape;
            this.transposed = transposed;
            separate = Batch.isSeparate(shape, items);
            source = Batch.sources(Batch.itemsOf(shape), items);
            matrices = shape.level(shape.rank() - 2);
            lines = shape.level(shape.rank() - 1);
            if (!lines.isUniform()) {
                Batch.inOrder(matrices.nrows(), 1, this::requireRectangle);
            }
        }

        private void requireRectangle(int matrix) {
            int first = matrices.start(matrix);
            for (int row = first + 1; row < matrices.start(matrix + 1); row++) {
                if (lines.length(row) != lines.length(first)) {
                    int axis = shape.rank() - 1;
                    throw INVALID_ARGUMENT.of(
                            "matmul needs the rows of each matrix to be equally long, but %s has %d values and %s has"
                                    + " %d; pad them with to_tensor()",
                            shape.describeRow(first, axis),
                            lines.length(first),
                            shape.describeRow(row, axis),
                            lines.length(row));
                }
            }
        }

        boolean hasRaggedMatrices() {
            return shape.isRagged() && shape.raggedRank() >= shape.rank() - 2;
        }

        /** The size that the shape gives every matrix along {@code axis} 0 or 1, or {@link Shape#RAGGED}. */
        int declared(int axis) {
            return shape.dim(shape.rank() - (transposed == (axis == 0) ? 1 : 2));
        }

        int rows(int item) {
            return transposed ? width(item) : matrices.length(source.applyAsInt(item));
        }

        int columns(int item) {
            return transposed ? matrices.length(source.applyAsInt(item)) : width(item);
        }

        private int width(int item) {
            int matrix = source.applyAsInt(item);
            if (lines.isUniform()) {
                return lines.uniformLength();
            }
            return matrices.length(matrix) == 0 ? UNKNOWN : lines.length(matrices.start(matrix));
        }

        Batch batch(IntUnaryOperator rows, IntUnaryOperator columns) {
            return new Batch(shape, separate, (data, i) -> {
                int offset = lines.start(matrices.start(source.applyAsInt(i)));
                return transposed
                        ? Matrix.rowMajor(data, offset, columns.applyAsInt(i), rows.applyAsInt(i))
                                .transposed()
                        : Matrix.rowMajor(data, offset, rows.applyAsInt(i), columns.applyAsInt(i));
            });
        }
    }
}
