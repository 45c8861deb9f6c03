package dev.deckle.ops.linalg;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.ops.Axes;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.ops.kernel.Rule;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of dense matrices: diagonals, bands and transposes. Diagonal {@code k} is k places above the main one. */
public final class Matrices {
    private Matrices() {}

    /** Exchanges the last two dimensions. */
    public static Tensor transpose(Tensor x) {
        Batch.requireMatrices("matrix_transpose", x);
        return Reshaping.moveAxis(x, -1, -2);
    }

    /** A matrix of {@code padding}, or zeros, around each vector. A size of -1 is the least that fits. */
    public static Tensor diag(Tensor diagonal, int k, int rows, int columns, @Nullable Tensor padding) {
        if (Reshaping.requireDense("diag", diagonal).rank() == 0) {
            throw INVALID_ARGUMENT.of("diag needs a vector or a batch of them, not a scalar");
        }
        long length = diagonal.shape().dim(diagonal.rank() - 1);
        boolean square = rows < 0 && columns < 0;
        int height = rows >= 0 ? rows : Sizes.checked(length + (square ? Math.abs((long) k) : Math.max(-(long) k, 0)));
        int width = columns >= 0 ? columns : square ? height : Sizes.checked(length + Math.max(k, 0));
        Shape shape = diagonal.shape().prefix(diagonal.rank() - 1).append(height, width);
        return placed(diagonal, k, shape, padding);
    }

    /** {@code x} with another diagonal. */
    public static Tensor setDiag(Tensor x, Tensor diagonal, int k) {
        Batch.requireMatrices("set_diag", Reshaping.requireDense("set_diag", x));
        return placed(diagonal, k, x.shape(), x);
    }

    private static Tensor placed(Tensor diagonal, int k, Shape shape, @Nullable Tensor fill) {
        Shape wanted = diagonalShape(shape, k);
        if (!diagonal.shape().equals(wanted)) {
            throw INVALID_ARGUMENT.of(
                    "diagonal %d of the shape %s has the shape %s, but the one given has %s",
                    k, shape, wanted, diagonal.shape());
        }
        return Moves.place(List.of(diagonal), List.of(diagonalMap(shape, wanted, k)), shape, fill);
    }

    public static Tensor diagPart(Tensor x) {
        return diagPart(x, 0);
    }

    public static Tensor diagPart(Tensor x, int k) {
        Batch.requireMatrices("diag_part", Reshaping.requireDense("diag_part", x));
        Shape shape = diagonalShape(x.shape(), k);
        return Moves.take(x, diagonalMap(x.shape(), shape, k), shape);
    }

    public static Tensor trace(Tensor x) {
        return Reductions.sum(diagPart(x), Axes.LAST);
    }

    private static Shape diagonalShape(Shape shape, int k) {
        long rows = shape.dim(shape.rank() - 2);
        long columns = shape.dim(shape.rank() - 1);
        long length = Math.min(rows + Math.min(k, 0), columns - Math.max(k, 0));
        if (length < 0) {
            throw INVALID_ARGUMENT.of("matrices of %d rows and %d columns have no diagonal %d", rows, columns, k);
        }
        return Batch.itemsOf(shape).append((int) length);
    }

    private static IndexMap diagonalMap(Shape shape, Shape diagonals, int k) {
        int columns = shape.dim(shape.rank() - 1);
        RowPartition runs = diagonals.level(diagonals.rank() - 1);
        return IndexMap.line(runs.nrows(), k >= 0 ? k : -k * columns, shape.itemSize(shape.rank() - 2))
                .advance(runs, columns + 1);
    }

    /** Zeros all but {@code lower} diagonals under the main one and {@code upper} over it; a negative count is all. */
    public static Tensor bandPart(Tensor x, long lower, long upper) {
        Batch.requireMatrices("band_part", Reshaping.requireDense("band_part", x));
        int rows = x.shape().dim(x.rank() - 2);
        int columns = x.shape().dim(x.rank() - 1);
        long below = lower < 0 ? rows : Math.min(lower, rows);
        long above = upper < 0 ? columns : Math.min(upper, columns);
        Buffer band = Buffer.allocate(x.dtype(), x.size());
        Batch.forEach(x.size() == 0 ? 0 : x.size() / columns, columns, line -> {
            int from = (int) Math.max(line % rows - below, 0);
            int to = (int) Math.min(line % rows + above + 1, columns);
            if (from < to) {
                x.buffer().copyTo(line * columns + from, band, line * columns + from, to - from);
            }
        });
        Rule rule = (input, upstream) -> bandPart(upstream, lower, upper);
        return Recording.record("band_part", Tensor.of(x.shape(), band), rule, x);
    }
}
