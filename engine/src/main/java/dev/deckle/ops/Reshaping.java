package dev.deckle.ops;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Ops that give the same values another shape or dtype. */
public final class Reshaping {
    private Reshaping() {}

    /** A new tensor with the same values, through which gradients pass. */
    public static Tensor identity(Tensor x) {
        return Moves.reshape(x, x.shape());
    }

    /** The same values, as a constant for every tape. */
    public static Tensor stopGradient(Tensor x) {
        if (x.dtype() != DType.VARIANT) {
            return Tensor.of(x.shape(), x.buffer());
        }
        // A variant holds whole tensors, which a tape would know again when they come out.
        Buffer held = Buffer.allocate(DType.VARIANT, x.size());
        for (int i = 0; i < held.size(); i++) {
            Object content = x.buffer().get(i);
            held.set(i, content instanceof TensorLike like ? stopGradient(like.toTensor()) : content);
        }
        return Tensor.of(x.shape(), held);
    }

    public static Tensor cast(Tensor x, DType dtype) {
        return Moves.cast(x, dtype);
    }

    public static Tensor reshape(Tensor x, Shape shape) {
        if (shape.size() != x.size()) {
            throw INVALID_ARGUMENT.of(
                    "the %d values of the shape %s do not fit the shape %s, which holds %d",
                    x.size(), x.shape(), shape, shape.size());
        }
        return Moves.reshape(x, shape);
    }

    /** One of {@code dims} may be -1, for the size that fits. */
    public static Tensor reshape(Tensor x, int... dims) {
        int[] free = IntStream.range(0, dims.length).filter(i -> dims[i] == -1).toArray();
        if (free.length > 1) {
            throw INVALID_ARGUMENT.of("the shape %s has more than one -1; only one size can be left open", text(dims));
        }
        int[] sizes = dims.clone();
        if (free.length == 1) {
            // As in TensorFlow, empty dimensions on both sides are set aside.
            boolean empty = Arrays.stream(dims).anyMatch(dim -> dim == 0);
            sizes[free[0]] = 1;
            int others = Shape.of(empty ? withoutZeros(sizes) : sizes).size();
            int total = empty ? Shape.of(withoutZeros(x.shape().flat().dims())).size() : x.size();
            if (total % others != 0 && x.size() > 0) {
                throw INVALID_ARGUMENT.of(
                        "%d values do not fit the shape %s, which needs a multiple of %d", total, text(dims), others);
            }
            sizes[free[0]] = total / others;
        }
        return reshape(x, Shape.of(sizes));
    }

    private static int[] withoutZeros(int[] dims) {
        return Arrays.stream(dims).filter(dim -> dim != 0).toArray();
    }

    private static String text(int[] values) {
        return Arrays.toString(values);
    }

    /** Inserts a dimension of size 1. */
    public static Tensor expandDims(Tensor x, int axis) {
        Shape shape = x.shape();
        int at = shape.axis(axis, shape.rank() + 1);
        List<RowPartition> levels = shape.levels();
        levels.add(at, RowPartition.uniform(shape.count(at), 1));
        boolean amongPartitions = shape.isRagged() && at <= shape.raggedRank();
        return Moves.reshape(x, shape.withLevels(levels, shape.raggedRank() + (amongPartitions ? 1 : 0)));
    }

    /** Drops dimensions in which every row has one value; with no {@code axes}, all those of a dense tensor. */
    public static Tensor squeeze(Tensor x, int... axes) {
        Shape shape = x.shape();
        if (axes.length == 0 && shape.isRagged()) {
            throw VALUE_ERROR.of("squeeze needs an axis for a ragged tensor, whose rows may have one value by chance");
        }
        BitSet dropped = new BitSet();
        Arrays.stream(axes).forEach(axis -> dropped.set(shape.axis(axis)));
        List<RowPartition> levels = shape.levels();
        int raggedRank = shape.raggedRank();
        for (int axis = shape.rank() - 1; axis >= 0; axis--) {
            if (axes.length == 0 ? shape.dim(axis) == 1 : dropped.get(axis)) {
                requireSingle(shape, axis);
                levels.remove(axis);
                raggedRank -= axis <= shape.raggedRank() ? 1 : 0;
            }
        }
        return Moves.reshape(
                x, shape.withLevels(levels, Math.max(raggedRank, 0)).withoutUniformPartitions());
    }

    private static void requireSingle(Shape shape, int axis) {
        RowPartition level = shape.level(axis);
        if (level.isUniform() && level.uniformLength() != 1) {
            throw INVALID_ARGUMENT.of(
                    "axis %d of the shape %s cannot be squeezed: its size is %d, not 1", axis, shape, shape.dim(axis));
        }
        int row = level.firstDifference(RowPartition.uniform(level.nrows(), 1));
        if (row >= 0) {
            throw INVALID_ARGUMENT.of(
                    "axis %d of the shape %s cannot be squeezed: %s has %d values, not 1",
                    axis, shape, shape.describeRow(row, axis), level.length(row));
        }
    }

    /** Flattens the dimensions from {@code outerAxis} to {@code innerAxis}, inclusive, into one. */
    public static Tensor mergeDims(Tensor x, int outerAxis, int innerAxis) {
        Shape shape = x.shape();
        int outer = shape.axis(outerAxis);
        int inner = shape.axis(innerAxis);
        if (outer > inner) {
            throw VALUE_ERROR.of("outer_axis = %d comes after inner_axis = %d; swap them", outerAxis, innerAxis);
        }
        List<RowPartition> levels = shape.levels();
        List<RowPartition> run = levels.subList(outer, inner + 1);
        RowPartition merged = run.stream().reduce(RowPartition::compose).orElseThrow();
        run.clear();
        levels.add(outer, outer > 0 && outer < inner && outer <= shape.raggedRank() ? merged.asRagged() : merged);
        int lost = Math.max(Math.min(inner, shape.raggedRank()) - outer, 0);
        return Moves.reshape(x, shape.withLevels(levels, shape.raggedRank() - lost));
    }

    /** The same rows with more or fewer dimensions partitioned. Those that become dense must be uniform. */
    public static Tensor withRaggedRank(Tensor x, int raggedRank) {
        return raggedRank == x.raggedRank() ? x : Moves.reshape(x, x.shape().withRaggedRank(raggedRank));
    }

    /** Dimension {@code i} of the result is dimension {@code order[i]} of a dense tensor. */
    public static Tensor transpose(Tensor x, int... order) {
        Shape shape = requireDense("transpose", x).shape();
        int[] axes = Arrays.stream(order).map(shape::axis).toArray();
        if (axes.length != shape.rank() || Arrays.stream(axes).distinct().count() != axes.length) {
            throw INVALID_ARGUMENT.of("perm = %s must name each axis of the shape %s once", text(order), shape);
        }
        Shape result = Shape.of(Arrays.stream(axes).map(shape::dim).toArray());
        int moved = axes.length;
        while (moved > 0 && axes[moved - 1] == moved - 1) {
            moved--;
        }
        int width = shape.itemSize(moved);
        IndexMap map = IndexMap.ROOT;
        for (int axis = 0; axis < moved && width > 0; axis++) {
            map = map.advance(result.level(axis), shape.itemSize(axes[axis] + 1) / width);
        }
        return Moves.take(x, map.withWidth(width), result);
    }

    /** Moves one dimension of a dense tensor to another place, and keeps the others in order. */
    public static Tensor moveAxis(Tensor x, int from, int to) {
        int source = x.shape().axis(from);
        int place = x.shape().axis(to);
        int[] order = new int[x.rank()];
        for (int axis = 0, next = 0; axis < order.length; axis++) {
            next += next == source ? 1 : 0;
            order[axis] = axis == place ? source : next++;
        }
        return transpose(x, order);
    }

    public static Tensor broadcastTo(Tensor x, Shape shape) {
        return Moves.broadcast(x, shape);
    }

    /** Every tensor at their common shape. */
    public static List<Tensor> broadcastAll(List<Tensor> tensors) {
        Shape shape = tensors.stream().map(Tensor::shape).reduce(Shape.SCALAR, Broadcast::shape);
        return tensors.stream()
                .map(x -> x.shape().equals(shape) ? x : Moves.take(x, Broadcast.map(x.shape(), shape), shape))
                .toList();
    }

    /** Refuses a ragged tensor, for an op that has no meaning on one. */
    @CanIgnoreReturnValue
    public static Tensor requireDense(String op, Tensor x) {
        if (x.isRagged()) {
            throw VALUE_ERROR.of(
                    "%s needs a dense tensor, not a ragged one of the shape %s; pad it with to_tensor(), or use its"
                            + " flat_values",
                    op, x.shape());
        }
        return x;
    }
}
