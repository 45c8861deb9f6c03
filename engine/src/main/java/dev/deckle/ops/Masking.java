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
        return coordinates(
                condition.shape(),
                truePositions(Moves.cast(condition, DType.BOOL).buffer().bytes()));
    }

    /** The index of every element. */
    public static Tensor coordinates(Shape shape) {
        return coordinates(shape, IndexMap.line(shape.size(), 0, 1).targets());
    }

    /** Takes over {@code items}, which are elements in rising order, and turns them into their rows, from the inside out. */
    private static Tensor coordinates(Shape shape, int[] items) {
        int rank = shape.rank();
        Shape result = Shape.of(items.length, rank);
        long[] coordinates = Buffer.allocate(DType.INT64, result.size()).longs();
        for (int axis = rank - 1; axis >= 0; axis--) {
            RowPartition level = shape.level(axis);
            for (int i = 0, row = -1, start = 0, end = 0; i < items.length; i++) {
                while (items[i] >= end) {
                    start = end;
                    end = level.start(++row + 1);
                }
                coordinates[i * rank + axis] = (long) items[i] - start;
                items[i] = row;
            }
        }
        return Tensor.of(result, Buffer.wrap(coordinates));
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
