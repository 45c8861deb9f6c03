package dev.deckle.ops.sparse;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.util.Objects.requireNonNull;

import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Gathering;
import dev.deckle.ops.Index;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Masking;
import dev.deckle.ops.Members;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.ops.Sorting;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.runtime.Budget;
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
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The values at some places of a dense shape, which may be far too large to fill. The places are always inside the
 * shape, in any order. Gradients pass through the values.
 */
public final class SparseTensor {
    private final Tensor indices;
    private final Tensor values;
    private final Tensor denseShape;

    /** Kept so that taking rows one by one takes linear time. */
    private @Nullable Tensor positionsByRow;

    /**
     * @param indices an int64 matrix with the coordinates of each value
     * @param denseShape an int64 vector
     */
    public SparseTensor(Tensor indices, Tensor values, Tensor denseShape) {
        this.indices = indices;
        this.values = values;
        this.denseShape = denseShape;
        if (indices.isRagged()
                || indices.rank() != 2
                || values.rank() != 1
                || denseShape.rank() != 1
                || indices.shape().dim(0) != values.size()
                || indices.shape().dim(1) != denseShape.size()) {
            throw VALUE_ERROR.of(
                    "n values in r dimensions need indices of the shape (n, r), values (n,) and dense_shape (r,), but these are %s, %s and %s",
                    indices.shape(), values.shape(), denseShape.shape());
        } else if (indices.dtype() != DType.INT64 || denseShape.dtype() != DType.INT64) {
            throw VALUE_ERROR.of(
                    "indices and dense_shape must be int64, not %s and %s", indices.dtype(), denseShape.dtype());
        }
        long[] dims = denseShape.buffer().longs();
        long[] places = indices.buffer().longs();
        if (Arrays.stream(dims).anyMatch(dim -> dim < 0)) {
            throw VALUE_ERROR.of("dense_shape = %s has a negative size", Arrays.toString(dims));
        }
        Sizes.checkedRank(dims.length);
        Budget.current().poll(places.length);
        for (int axis = 0; axis < dims.length; axis++) {
            for (int at = axis; at < places.length; at += dims.length) {
                if (places[at] < 0 || places[at] >= dims[axis]) {
                    int row = at / dims.length;
                    throw INVALID_ARGUMENT.of(
                            "indices[%d] = %s is outside dense_shape = %s",
                            row, Slicing.row(indices, row).toList(), Arrays.toString(dims));
                }
            }
        }
    }

    /** The elements of a dense tensor that are not zero, false or empty. */
    public static SparseTensor fromDense(Tensor x) {
        Tensor kept = Logic.notEqual(Reshaping.requireDense("from_dense", x), Creation.zeros(Shape.SCALAR, x.dtype()));
        return new SparseTensor(
                Masking.coordinates(kept), Masking.booleanMask(flat(x), flat(kept), 0), boundingShape(x));
    }

    /** Every element of a ragged tensor, in its bounding shape. */
    public static SparseTensor fromRagged(Tensor x) {
        return new SparseTensor(Masking.coordinates(x.shape()), flat(x), boundingShape(x));
    }

    private static Tensor flat(Tensor x) {
        return Reshaping.reshape(x, Shape.of(x.size()));
    }

    private static Tensor boundingShape(Tensor x) {
        return Reshaping.cast(Tensor.vector(x.shape().boundingDims()), DType.INT64);
    }

    /** Joins along {@code axis}. With {@code expand}, each other dimension is as large as the largest. */
    public static SparseTensor concat(List<SparseTensor> parts, int axis, boolean expand) {
        if (parts.isEmpty()) {
            throw VALUE_ERROR.of("there must be at least one sparse tensor to join");
        }
        long[] dims = parts.get(0).denseShape.toLongArray();
        int along = Shape.of(new int[dims.length]).axis(axis);
        long[] offset = new long[dims.length];
        List<Tensor> shifted = new ArrayList<>();
        for (SparseTensor part : parts) {
            long[] own = part.denseShape.toLongArray();
            if (own.length != dims.length
                    || (!expand && IntStream.range(0, own.length).anyMatch(i -> i != along && own[i] != dims[i]))) {
                throw INVALID_ARGUMENT.of(
                        "the shapes %s and %s differ off axis %d; expand_nonconcat_dims=True allows other sizes",
                        parts.get(0).denseShape.toList(), part.denseShape.toList(), along);
            }
            shifted.add(Arithmetic.add(part.indices, Tensor.vector(offset)));
            offset[along] += own[along];
            Arrays.setAll(dims, i -> i == along ? offset[i] : Math.max(dims[i], own[i]));
        }
        Tensor values = Joining.concat(parts.stream().map(SparseTensor::values).toList(), 0);
        return new SparseTensor(Joining.concat(shifted, 0), values, Tensor.vector(dims)).reordered();
    }

    /** Joins along a new first axis. Each other dimension is as large as the largest. */
    public static SparseTensor stack(List<SparseTensor> rows) {
        List<SparseTensor> parts = new ArrayList<>(rows.size());
        try (Budget.Hold ignored = Budget.current().hold(parts)) {
            for (SparseTensor row : rows) {
                parts.add(row.asRows(Creation.zeros(row.values.shape(), DType.INT64), 1));
            }
            return concat(parts, 0, true);
        }
    }

    /** The same values under a new first axis of {@code nrows}, each in the row that {@code rowIds} gives. */
    private SparseTensor asRows(Tensor rowIds, long nrows) {
        return new SparseTensor(
                Joining.concat(List.of(Reshaping.expandDims(rowIds, 1), indices), 1),
                values,
                Joining.concat(List.of(Tensor.vector(nrows), denseShape), 0));
    }

    /** One row or several: those that {@code pick} takes from a ragged tensor with as many. */
    public SparseTensor rows(UnaryOperator<Tensor> pick) {
        Tensor chosen = pick.apply(positionsByRow());
        Index inner = Index.between(1, rank());
        SparseTensor row = new SparseTensor(
                Slicing.along(Gathering.gather(indices, chosen.flatValues()), 1, inner),
                Gathering.gather(values, chosen.flatValues()),
                Slicing.get(denseShape, inner));
        return chosen.isRagged()
                ? row.asRows(chosen.rowPartition().valueRowIds(), chosen.shape().nrows())
                : row;
    }

    /** For each index of the first dimension, a ragged row of the positions of its values. */
    public Tensor positionsByRow() {
        if (positionsByRow == null) {
            Members members = Members.of(
                    Slicing.along(indices, 1, Index.at(0))
                            .buffer()
                            .as(DType.INT32)
                            .ints(),
                    nrows());
            positionsByRow =
                    Tensor.of(values.shape(), Buffer.wrap(members.order())).partitionedBy(members.groups());
        }
        return positionsByRow;
    }

    public Tensor indices() {
        return indices;
    }

    public Tensor values() {
        return values;
    }

    public Tensor denseShape() {
        return denseShape;
    }

    /** The size of the first dimension, which it must have. */
    public int nrows() {
        return Sizes.checked(denseShape.buffer().getLong(0));
    }

    public int rank() {
        return denseShape.size();
    }

    public StaticShape staticShape() {
        return StaticShape.of(Arrays.stream(denseShape.buffer().longs())
                .mapToInt(Sizes::checked)
                .toArray());
    }

    public SparseTensor withValues(Tensor newValues) {
        return new SparseTensor(indices, newValues, denseShape);
    }

    /** The same values in row-major order. */
    public SparseTensor reordered() {
        if (firstNotAfter(0) < 0) {
            return this;
        }
        long[] dims = denseShape.buffer().longs();
        Tensor order = null;
        // Each pass sorts by as many of the inner axes as fit one key, which is nearly always all of them.
        for (int end = rank(), first; end > 0; end = first) {
            first = end - 1;
            for (long span = dims[first]; first > 0 && span <= Long.MAX_VALUE / dims[first - 1]; ) {
                span *= dims[--first];
            }
            Tensor keys = offsets(first, end);
            order = order == null
                    ? Sorting.argsort(keys, 0, false)
                    : Gathering.gather(order, Sorting.argsort(Gathering.gather(keys, order), 0, false));
        }
        return new SparseTensor(
                Gathering.gather(indices, requireNonNull(order)), Gathering.gather(values, order), denseShape);
    }

    /** Each value's place in row-major order, counting only the axes from {@code first} up to {@code end}. */
    private Tensor offsets(int first, int end) {
        long[] places = indices.buffer().longs();
        long[] dims = denseShape.buffer().longs();
        long[] offsets = Buffer.allocate(DType.INT64, values.size()).longs();
        for (int axis = first; axis < end; axis++) {
            for (int i = 0; i < offsets.length; i++) {
                offsets[i] = offsets[i] * dims[axis] + places[i * dims.length + axis];
            }
        }
        return Tensor.of(values.shape(), Buffer.wrap(offsets));
    }

    /** The first value whose place compares with the one before as less than {@code least}, or -1. */
    private int firstNotAfter(int least) {
        long[] places = indices.buffer().longs();
        int rank = rank();
        for (int i = 1; i < values.size(); i++) {
            int order = 0;
            for (int at = i * rank; order == 0 && at < (i + 1) * rank; at++) {
                order = Long.compare(places[at], places[at - rank]);
            }
            if (order < least) {
                return i;
            }
        }
        return -1;
    }

    /** Refuses places that are repeated or out of row-major order. */
    public void requireOrdered() {
        int wrong = firstNotAfter(1);
        if (wrong >= 0) {
            throw INVALID_ARGUMENT.of(
                    "indices[%d] = %s %s",
                    wrong,
                    Slicing.row(indices, wrong).toList(),
                    wrong == firstNotAfter(0)
                            ? "is out of order; sort them with tf.sparse.reorder"
                            : "is repeated; a place has one value");
        }
    }

    /** With {@code fill}, or zeros, at the other places. */
    public Tensor toDense(@Nullable Tensor fill) {
        if (fill != null && fill.rank() != 0) {
            throw INVALID_ARGUMENT.of("default_value must be a scalar, but it has the shape %s", fill.shape());
        }
        Shape shape = staticShape().toShape();
        SparseTensor ordered = this;
        if (firstNotAfter(1) >= 0) {
            ordered = reordered();
            ordered.requireOrdered();
        }
        int[] targets = ordered.offsets(0, rank()).buffer().as(DType.INT32).ints();
        return Moves.place(List.of(ordered.values), List.of(IndexMap.of(targets)), shape, fill);
    }

    /** The rows of a matrix whose values are in order, and fill each row from its start. */
    public Tensor toRagged() {
        if (rank() != 2) {
            throw VALUE_ERROR.of("from_sparse needs a sparse tensor of 2 dimensions, not %d", rank());
        }
        requireOrdered();
        long[] places = indices.buffer().longs();
        int[] lengths = Sizes.newInts(nrows() + 1L);
        for (int i = 0; i < values.size(); i++) {
            int row = (int) places[2 * i];
            if (places[2 * i + 1] != lengths[row + 1]++) {
                throw INVALID_ARGUMENT.of(
                        "row %d has a value in column %d but none in column %d, and a ragged row has no gaps",
                        row, places[2 * i + 1], lengths[row + 1] - 1);
            }
        }
        return values.partitionedBy(RowPartition.accumulate(lengths));
    }

    @Override
    public String toString() {
        return "SparseTensor(indices=" + indices + ", values=" + values + ", dense_shape=" + denseShape + ")";
    }
}
