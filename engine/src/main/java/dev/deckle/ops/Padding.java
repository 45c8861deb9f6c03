package dev.deckle.ops;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.kernel.Moves;
import dev.deckle.ops.kernel.Selection;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Ops that put padding around values, and that take it off again. */
public final class Padding {
    private Padding() {}

    /** A ragged tensor padded with zeros to its bounding shape. */
    public static Tensor toTensor(Tensor x) {
        return toTensor(x, null, StaticShape.UNKNOWN);
    }

    /** Cuts or pads each dimension to {@code shape}; one that it leaves open is as long as its longest row. */
    public static Tensor toTensor(Tensor x, @Nullable Tensor fill, StaticShape shape) {
        if (shape.hasRank() && shape.rank() != x.rank()) {
            throw VALUE_ERROR.of("shape = %s must have the rank of the tensor, whose shape is %s", shape, x.shape());
        }
        if (fill != null && fill.rank() >= x.flatValues().rank()) {
            throw VALUE_ERROR.of(
                    "the value to pad with has the shape %s, which does not fit one of the values of %s",
                    fill.shape(), x.shape());
        }
        int[] dims = x.shape().boundingDims();
        List<Index> crop = new ArrayList<>();
        for (int axis = 0; axis < dims.length; axis++) {
            int wanted = shape.dim(axis) == StaticShape.NONE ? dims[axis] : shape.dim(axis);
            crop.add(wanted < dims[axis] ? Index.between(0, wanted) : Index.ALL);
            dims[axis] = wanted;
        }
        Tensor cropped = crop.stream().allMatch(Index.ALL::equals) ? x : Slicing.get(x, crop);
        return placeAt(cropped, new int[dims.length], Shape.of(dims), fill);
    }

    /** Puts {@code before[i]} and {@code after[i]} copies of {@code fill} around dimension {@code i}. */
    public static Tensor pad(Tensor x, int[] before, int[] after, @Nullable Tensor fill) {
        check(x, before, after);
        if (fill != null) {
            Creation.requireScalar("constant_values", fill);
        }
        int[] dims = x.shape().dims();
        Arrays.setAll(dims, axis -> Sizes.checked((long) before[axis] + dims[axis] + after[axis]));
        return placeAt(x, before, Shape.of(dims), fill);
    }

    /** Pads with a mirror image, which repeats the edge if {@code symmetric}. */
    public static Tensor mirror(Tensor x, int[] before, int[] after, boolean symmetric) {
        check(x, before, after);
        int skipped = symmetric ? 0 : 1;
        Tensor result = x;
        for (int axis = 0; axis < x.rank(); axis++) {
            int size = x.shape().dim(axis);
            int most = Math.max(size - skipped, 0);
            if (Math.max(before[axis], after[axis]) > most) {
                throw INVALID_ARGUMENT.of(
                        "axis %d has size %d, so its mirror image can pad at most %d, not %d",
                        axis, size, most, Math.max(before[axis], after[axis]));
            }
            int[] indices = IntStream.range(-before[axis], size + after[axis])
                    .map(i -> i < 0 ? skipped - 1 - i : i < size ? i : 2 * size - 1 - skipped - i)
                    .toArray();
            result = Gathering.gather(result, Tensor.vector(indices), axis, 0);
        }
        return result;
    }

    private static void check(Tensor x, int[] before, int[] after) {
        Reshaping.requireDense("pad", x);
        if (before.length != x.rank()
                || IntStream.concat(Arrays.stream(before), Arrays.stream(after)).anyMatch(n -> n < 0)) {
            throw INVALID_ARGUMENT.of(
                    "paddings must have a pair of counts, 0 or more, for each dimension of the shape %s", x.shape());
        }
    }

    private static Tensor placeAt(Tensor x, int[] offsets, Shape result, @Nullable Tensor fill) {
        Shape shape = x.shape();
        int padded = shape.rank();
        while (padded > shape.raggedRank() + 1 && shape.dim(padded - 1) == result.dim(padded - 1)) {
            padded--;
        }
        IndexMap map = IndexMap.ROOT;
        for (int axis = 0; axis < padded; axis++) {
            map = map.descend(shape.level(axis), result.level(axis), offsets[axis], 1);
        }
        return Moves.place(List.of(x), List.of(map.withWidth(result.itemSize(padded))), result, fill);
    }

    /**
     * A dense tensor cut down to ragged rows. {@code lengths} holds the row lengths of the innermost {@code
     * lengths.size()} partitions; a length is clamped to what there is.
     */
    public static Tensor trim(Tensor x, int raggedRank, List<long[]> lengths) {
        Selection selection = new Selection(Reshaping.withRaggedRank(x, raggedRank));
        while (selection.axis() <= raggedRank - lengths.size()) {
            selection.keep();
        }
        for (long[] rowLengths : lengths) {
            int size = x.shape().dim(selection.axis());
            if (rowLengths.length != selection.count()) {
                throw VALUE_ERROR.of(
                        "there are %d lengths for the %d rows of dimension %d; give one for each row",
                        rowLengths.length, selection.count(), selection.axis());
            }
            selection.truncate(row -> (int) Math.max(Math.min(rowLengths[row], size), 0));
        }
        return selection.take();
    }

    /** A dense tensor without the {@code padding} at the end of each row of its innermost partition. */
    public static Tensor strip(Tensor x, int raggedRank, Tensor padding) {
        Shape shape = x.shape();
        if (padding.rank() >= shape.rank() - raggedRank) {
            throw VALUE_ERROR.of(
                    "padding has the shape %s, which does not fit one of the values of %s", padding.shape(), shape);
        }
        int[] inner = IntStream.range(raggedRank + 1, shape.rank()).toArray();
        Buffer real = Reductions.any(Logic.notEqual(x, Moves.broadcast(padding, shape)), Axes.of(inner))
                .buffer();
        RowPartition rows = shape.level(raggedRank);
        long[] lengths = Buffer.allocate(DType.INT64, rows.nrows()).longs();
        for (int row = 0; row < lengths.length; row++) {
            int length = rows.length(row);
            while (length > 0 && real.getLong(rows.start(row) + length - 1) == 0) {
                length--;
            }
            lengths[row] = length;
        }
        return trim(x, raggedRank, List.of(lengths));
    }
}
