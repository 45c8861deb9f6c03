package dev.deckle.ops;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.ops.kernel.Selection;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.List;

/** Ops that keep the items at which a mask is true. */
public final class Masking {
    private Masking() {}

    /** Replaces the mask's dimensions, which start at {@code axis}, by one that holds the kept items. */
    public static Tensor booleanMask(Tensor x, Tensor mask, int axis) {
        int at = x.shape().axis(axis);
        Shape masked = at == 0 ? x.shape() : shapeFrom(Reshaping.requireDense("boolean_mask with an axis", x), at);
        check(masked, mask);
        int[] kept = truePositions(mask.buffer().bytes());
        if (at > 0) {
            Tensor merged = Reshaping.mergeDims(x, at, at + mask.rank() - 1);
            return Gathering.gather(merged, Tensor.of(Shape.of(kept.length), Buffer.wrap(kept)), at, 0);
        }
        return keep(x, mask.rank(), Shape.of(kept.length), kept);
    }

    private static Shape shapeFrom(Tensor x, int axis) {
        return x.shape().toStatic().slice(axis, x.rank()).toShape();
    }

    /** Drops items from the rows of the mask's last dimension, and keeps every dimension. */
    public static Tensor raggedMask(Tensor x, Tensor mask) {
        check(x.shape(), mask);
        if (mask.rank() == 1) {
            return booleanMask(x, mask, 0);
        }
        int last = mask.rank() - 1;
        byte[] flags = mask.buffer().bytes();
        RowPartition level = mask.shape().level(last);
        List<RowPartition> levels = mask.shape().levels();
        levels.set(
                last,
                RowPartition.ofLengths(level.nrows(), row -> count(flags, level.start(row), level.start(row + 1))));
        Shape outer = Shape.ofLevels(levels, last, Broadcast.rowSplitsDType(x.shape(), mask.shape()));
        return keep(x, mask.rank(), outer.withoutUniformPartitions(), truePositions(flags));
    }

    private static void check(Shape shape, Tensor mask) {
        DTypes.requireBool("a mask", mask);
        if (mask.rank() == 0) {
            throw VALUE_ERROR.of("the mask is a scalar; it needs a value for each row");
        }
        Gathering.requireSameOuterRows("the tensor", shape, "the mask", mask.shape(), mask.rank());
    }

    private static Tensor keep(Tensor x, int depth, Shape outer, int[] kept) {
        Selection selection = new Selection(x);
        selection.jump(depth, outer, IndexMap.of(kept));
        selection.forgetUniform();
        return selection.take(Broadcast.rowSplitsDType(x.shape(), outer));
    }

    /** The index of each element that is true or not zero, as the rows of an int64 matrix. */
    public static Tensor coordinates(Tensor condition) {
        int[] kept = truePositions(Moves.cast(condition, DType.BOOL).buffer().bytes());
        Shape shape = condition.shape();
        int rank = shape.rank();
        Shape result = Shape.of(kept.length, rank);
        Buffer coordinates = Buffer.allocate(DType.INT64, result.size());
        for (int axis = 0; axis < rank; axis++) {
            int[] positions = shape.positions(axis).targets();
            for (int i = 0; i < kept.length; i++) {
                coordinates.longs()[i * rank + axis] = positions[kept[i]];
            }
        }
        return Tensor.of(result, coordinates);
    }

    private static int[] truePositions(byte[] flags) {
        int grain = Parallel.GRAIN;
        int[] counts = new int[flags.length / grain + 2];
        Parallel.forChunks(flags.length, grain, (from, to) -> counts[from / grain + 1] = count(flags, from, to));
        RowPartition chunks = RowPartition.accumulate(counts);
        int[] positions = Sizes.newInts(chunks.nvals());
        Parallel.forChunks(flags.length, grain, (from, to) -> {
            // Writing every position and stepping only past the true ones leaves no branch to mispredict.
            int end = chunks.start(from / grain + 1);
            for (int i = from, at = chunks.start(from / grain); at < end; i++) {
                positions[at] = i;
                at += flags[i];
            }
        });
        return positions;
    }

    private static int count(byte[] flags, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            count += flags[i];
        }
        return count;
    }
}
