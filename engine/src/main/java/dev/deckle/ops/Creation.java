package dev.deckle.ops;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;

/** Tensors made from a shape and a few numbers. */
public final class Creation {
    private Creation() {}

    /** Zeros, false or empty strings. */
    public static Tensor zeros(Shape shape, DType dtype) {
        if (dtype == DType.VARIANT && shape.size() > 0) {
            throw TYPE_ERROR.of("a variant has no zero");
        }
        return Tensor.of(shape, Buffer.allocate(dtype, shape.size()));
    }

    public static Tensor zerosLike(Tensor x) {
        return zeros(x.shape(), x.dtype());
    }

    public static Tensor ones(Shape shape, DType dtype) {
        return fill(shape, Tensor.scalar(dtype, 1));
    }

    public static Tensor onesLike(Tensor x) {
        return ones(x.shape(), x.dtype());
    }

    public static Tensor fill(Shape shape, Tensor value) {
        requireScalar("the value to fill with", value);
        return Moves.broadcast(value, shape);
    }

    /** Each element's index along {@code axis}, as int32. */
    public static Tensor positions(Shape shape, int axis) {
        return Tensor.of(shape, Buffer.wrap(shape.positions(axis).targets()));
    }

    /** Ones on the diagonal of a matrix, and zeros elsewhere. */
    public static Tensor eye(int rows, int columns, DType dtype) {
        Shape shape = Shape.of(rows, columns);
        int diagonal = Math.min(rows, columns);
        return Moves.place(
                List.of(ones(Shape.of(diagonal), dtype)),
                List.of(IndexMap.line(diagonal, 0, columns + 1)),
                shape,
                null);
    }

    /** A new axis of size {@code depth} that is {@code on} at each index. An index out of range leaves it all off. */
    public static Tensor oneHot(Tensor indices, int depth, Tensor on, Tensor off, int axis) {
        DTypes.requireInteger("one_hot", indices);
        requireScalar("on_value", on);
        requireScalar("off_value", off);
        Shape shape = indices.shape();
        int at = shape.axis(axis, shape.rank() + 1);
        if (shape.isRagged() && at <= shape.raggedRank()) {
            throw INVALID_ARGUMENT.of(
                    "one_hot's axis %d must come after the ragged dimensions of %s; use -1", axis, shape);
        }
        int[] inner = Arrays.copyOfRange(shape.dims(), at, shape.rank());
        Shape result = shape.prefix(at).append(depth).append(inner);
        int width = shape.itemSize(at);
        int[] targets = Sizes.newInts(indices.size());
        int count = 0;
        for (int i = 0; i < targets.length; i++) {
            long index = indices.buffer().getLong(i);
            if (index >= 0 && index < depth) {
                targets[count++] = (i / width * depth + (int) index) * width + i % width;
            }
        }
        IndexMap hot = IndexMap.of(Arrays.copyOf(targets, count));
        return Moves.place(List.of(fill(Shape.of(count), on)), List.of(hot), result, off);
    }

    /** A new last axis of size {@code maxLength}, true at the first {@code lengths} positions. */
    public static Tensor sequenceMask(Tensor lengths, int maxLength) {
        DTypes.requireNumeric("sequence_mask", lengths);
        Tensor positions = Moves.cast(positions(Shape.of(maxLength), 0), DType.INT64);
        return Logic.less(positions, Reshaping.expandDims(Moves.cast(lengths, DType.INT64), -1));
    }

    static void requireScalar(String what, Tensor value) {
        if (value.rank() != 0) {
            throw INVALID_ARGUMENT.of("%s must be a scalar, but it has the shape %s", what, value.shape());
        }
    }
}
