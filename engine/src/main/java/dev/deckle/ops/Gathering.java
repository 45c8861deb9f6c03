package dev.deckle.ops;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Grouping;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.ops.kernel.Reduction;
import dev.deckle.ops.kernel.Selection;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ops that choose or repeat items by their indices. */
public final class Gathering {
    private Gathering() {}

    /** The rows that {@code indices} names. */
    public static Tensor gather(Tensor params, Tensor indices) {
        return gather(params, indices, 0, 0);
    }

    /** Replaces {@code axis} by the dimensions of {@code indices}, whose first {@code batchDims} are shared. */
    public static Tensor gather(Tensor params, Tensor indices, int axis, int batchDims) {
        DTypes.requireInteger("gather's indices argument", indices);
        int at = params.shape().axis(axis);
        int batch = batchDims < 0 ? batchDims + indices.rank() : batchDims;
        if (batch < 0 || batch > Math.min(at, indices.rank())) {
            throw VALUE_ERROR.of(
                    "batch_dims = %d must be at most axis = %d, and at most %d, the rank of indices",
                    batchDims, at, indices.rank());
        }
        Selection selection = new Selection(params);
        IndexMap toIndices = lineUp(selection, params.shape(), indices.shape(), batch, at);
        Buffer positions =
                Moves.take(indices, toIndices, Shape.of(toIndices.size())).buffer();
        selection.lookUp(positions::getLong);
        Tensor result = selection.take(Broadcast.rowSplitsDType(params.shape(), indices.shape()));
        return at < params.raggedRank() ? RaggedOps.withoutUniformPartitions(result) : result;
    }

    /** Each innermost vector of {@code indices} is the index of an item of {@code params}. */
    public static Tensor gatherNd(Tensor params, Tensor indices, int batchDims) {
        DTypes.requireInteger("gather_nd's indices argument", indices);
        int depth = indices.rank() == 0 ? Shape.RAGGED : indices.shape().dim(indices.rank() - 1);
        if (depth == Shape.RAGGED || batchDims < 0 || batchDims >= indices.rank()) {
            throw VALUE_ERROR.of(
                    "indices has the shape %s, but after batch_dims = %d it must end in a uniform dimension of"
                            + " coordinates",
                    indices.shape(), batchDims);
        } else if (batchDims + depth > params.rank()) {
            throw INVALID_ARGUMENT.of(
                    "each index has %d coordinates, but the shape %s has only %d dimensions",
                    batchDims + depth, params.shape(), params.rank());
        }
        Selection selection = new Selection(params);
        Shape outer = indices.shape().prefix(indices.rank() - 1);
        int[] vectors =
                lineUp(selection, params.shape(), outer, batchDims, batchDims).targets();
        for (int k = 0; k < depth; k++) {
            int coordinate = k;
            selection.lookUp(i -> indices.buffer().getLong(vectors[i] * depth + coordinate));
        }
        selection.forgetUniform();
        return selection.take(Broadcast.rowSplitsDType(params.shape(), indices.shape()));
    }

    /** Lays out the result's outer dimensions, and maps each of its items to an element of the indices. */
    private static IndexMap lineUp(Selection selection, Shape params, Shape indices, int batch, int axis) {
        requireSameOuterRows("params", params, "indices", indices, batch);
        for (int i = 0; i < batch; i++) {
            selection.keep();
        }
        IndexMap toIndices = IndexMap.line(selection.count(), 0, 1);
        for (int i = batch; i < axis; i++) {
            toIndices = toIndices.advance(selection.keep(), 0);
        }
        for (int i = batch; i < indices.rank(); i++) {
            RowPartition rows = toIndices.select(indices.level(i));
            selection.repeat(rows, i > 0 && i <= indices.raggedRank());
            toIndices = toIndices.descendWhole(rows, indices.level(i));
        }
        return toIndices;
    }

    /** Checks that two shapes have the same rows in their first {@code depth} dimensions. */
    public static void requireSameOuterRows(String leftName, Shape left, String rightName, Shape right, int depth) {
        if (Math.min(left.rank(), right.rank()) < depth) {
            throw INVALID_ARGUMENT.of(
                    "%s has the shape %s and %s has %s, but they must share their first %d dimensions",
                    leftName, left, rightName, right, depth);
        }
        for (int axis = 0; axis < depth; axis++) {
            RowPartition leftRows = left.level(axis);
            RowPartition rightRows = right.level(axis);
            if (leftRows.isUniform() && rightRows.isUniform()) {
                if (left.dim(axis) != right.dim(axis)) {
                    throw INVALID_ARGUMENT.of(
                            "axis %d has size %d in %s and %d in %s, but they must be equal; the shapes are %s and %s",
                            axis, left.dim(axis), leftName, right.dim(axis), rightName, left, right);
                }
            } else if (leftRows.firstDifference(rightRows) >= 0) {
                int row = leftRows.firstDifference(rightRows);
                throw INVALID_ARGUMENT.of(
                        "%s has %d values in %s and %d in %s, but they must have the same rows",
                        left.describeRow(row, axis), leftRows.length(row), leftName, rightRows.length(row), rightName);
            }
        }
    }

    /** Adds each of {@code updates} to zeros of {@code shape}, at the place that {@link #gatherNd} would read. */
    public static Tensor scatterNd(Tensor indices, Tensor updates, Shape shape) {
        DTypes.requireNumeric("scatter_nd", updates);
        return Reduction.sum(
                updates, IndexMap.of(places(indices, updates, shape).buffer().ints()), shape);
    }

    /**
     * {@code x} with each of {@code updates} at the place that {@link #gatherNd} would read. The values that meet in one
     * place are combined by {@code statistic}; with none, the last stands.
     */
    public static Tensor scatterInto(Tensor x, Tensor indices, Tensor updates, @Nullable Statistic statistic) {
        Shape shape = Reshaping.requireDense("tensor_scatter_nd", x).shape();
        Tensor places = flatConcat(Ranges.range(x.size()), places(indices, updates, shape));
        Tensor values = flatConcat(x, updates);
        if (statistic != null) {
            Grouping groups =
                    Grouping.bySegment(values.shape(), 1, places.buffer().ints(), x.size());
            return Moves.reshape(statistic.of(values, groups), shape);
        }
        int[] last = Sizes.newInts(x.size());
        for (int i = 0; i < places.size(); i++) {
            last[places.buffer().ints()[i]] = i;
        }
        return Moves.take(values, IndexMap.of(last), shape);
    }

    private static Tensor flatConcat(Tensor first, Tensor second) {
        return Joining.concat(
                List.of(Moves.reshape(first, Shape.of(first.size())), Moves.reshape(second, Shape.of(second.size()))),
                0);
    }

    /** The element of {@code shape} to which each update goes, as int32. */
    private static Tensor places(Tensor indices, Tensor updates, Shape shape) {
        Tensor places = gatherNd(Moves.reshape(Ranges.range(shape.size()), shape), indices, 0);
        if (!places.shape().sameRows(updates.shape())) {
            throw INVALID_ARGUMENT.of(
                    "these indices take updates of the shape %s, not %s", places.shape(), updates.shape());
        }
        return places;
    }

    /** Repeats each dimension's rows end to end, {@code multiples} times. */
    public static Tensor tile(Tensor x, int... multiples) {
        if (multiples.length != x.rank() || Arrays.stream(multiples).anyMatch(times -> times < 0)) {
            throw INVALID_ARGUMENT.of(
                    "multiples = %s must have a count of 0 or more for each dimension of the shape %s",
                    Arrays.toString(multiples), x.shape());
        }
        int repeated = multiples.length;
        while (repeated > 0 && multiples[repeated - 1] == 1) {
            repeated--;
        }
        Selection selection = new Selection(x);
        Arrays.stream(multiples, 0, repeated).forEach(selection::tile);
        return RaggedOps.withoutUniformPartitions(selection.take());
    }

    /** Repeats each slice along a uniform axis. {@code repeats} is one count, or one for each slice. */
    public static Tensor repeat(Tensor x, Tensor repeats, int axis) {
        DTypes.requireInteger("repeat's repeats argument", repeats);
        int size = x.shape().dim(x.shape().axis(axis));
        if (size == Shape.RAGGED || repeats.rank() > 1 || (repeats.size() != 1 && repeats.size() != size)) {
            throw INVALID_ARGUMENT.of(
                    "repeats has the shape %s, but must be one count, or one for each index of a uniform axis; axis %d"
                            + " of %s was asked for",
                    repeats.shape(), axis, x.shape());
        }
        Buffer counts = Moves.broadcast(repeats, Shape.of(size)).buffer();
        RowPartition runs = RowPartition.ofLengths(size, i -> {
            if (counts.getLong(i) < 0) {
                throw INVALID_ARGUMENT.of("repeats holds %d, but a count must be 0 or more", counts.getLong(i));
            }
            return Sizes.checked(counts.getLong(i));
        });
        return gather(x, runs.withDType(DType.INT32).valueRowIds(), axis, 0);
    }
}
