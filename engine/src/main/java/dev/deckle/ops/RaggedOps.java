package dev.deckle.ops;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.ops.kernel.Selection;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;

/** Ops about the rows of a ragged tensor. */
public final class RaggedOps {
    private RaggedOps() {}

    /** The length of every row of dimension {@code axis}, in the shape of the dimensions before it. */
    public static Tensor rowLengths(Tensor x, int axis) {
        Shape shape = x.shape();
        int at = shape.axis(axis);
        return Moves.reshape(shape.level(at).withDType(shape.rowSplitsDType()).rowLengths(), shape.prefix(at));
    }

    /** Row {@code i} of the result holds the items of {@code data} whose partition is {@code i}, in order. */
    public static Tensor stackDynamicPartitions(Tensor data, Tensor partitions, int count) {
        DTypes.requireInteger("the partitions argument", partitions);
        if (count < 0) {
            throw INVALID_ARGUMENT.of("num_partitions = %d is negative", count);
        }
        Gathering.requireSameOuterRows("data", data.shape(), "partitions", partitions.shape(), partitions.rank());
        Members members = Members.of(Segments.checkedIds("partitions", partitions, count), count);
        DType splitsDType = data.isRagged() || partitions.dtype() != DType.INT32
                ? data.shape().rowSplitsDType()
                : DType.INT32;
        Selection selection = new Selection(data);
        selection.jump(
                partitions.rank(),
                Shape.of(partitions.size()).partitionedBy(members.groups()),
                IndexMap.of(members.order()));
        selection.forgetUniform();
        return selection.take(splitsDType);
    }

    /** The same tensor with no partition declared uniform, which is how many of TensorFlow's ragged ops report it. */
    public static Tensor withoutUniformPartitions(Tensor x) {
        return x.flatValues().partitionedBy(x.shape().withoutUniformPartitions().partitions());
    }
}
