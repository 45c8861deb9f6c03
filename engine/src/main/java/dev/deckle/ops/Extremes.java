package dev.deckle.ops;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import com.google.common.primitives.Longs;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Grouping;
import dev.deckle.ops.kernel.Reduction;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Spans;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;

/** Where the greatest or least values are. NaN is passed over, and of equal values the first counts. */
public final class Extremes {
    /** In a group this long few values are the best so far, so a branch that skips the others is well predicted. */
    private static final int LONG_GROUP = 64;

    private Extremes() {}

    /** The position of the greatest value along {@code axis}, as int64. */
    public static Tensor argmax(Tensor x, int axis) {
        return find(x, axis, 0);
    }

    public static Tensor argmin(Tensor x, int axis) {
        return find(x, axis, -1);
    }

    private static Tensor find(Tensor x, int axis, long flip) {
        if (x.dtype().isObject()) {
            throw DTypes.refuse(flip == 0 ? "argmax" : "argmin", "numbers or bool values", x.dtype());
        }
        Shape shape = x.shape();
        Grouping grouping = Grouping.along(shape, shape.axis(axis));
        IndexMap map = grouping.map();
        long[] best = Buffer.allocate(DType.INT64, grouping.groups().size()).longs();
        long[] found = Buffer.allocate(DType.INT64, best.length).longs();
        Arrays.fill(found, -1);
        Search search = new Search(x.buffer(), flip, map, shape.positions(shape.axis(axis)), best, found);
        Reduction.inWholeGroups(map, search::run);
        int empty = Longs.indexOf(found, -1);
        if (empty >= 0) {
            throw INVALID_ARGUMENT.of(
                    "along axis %d of the shape %s there are no values at %s, so none has a position; leave out the"
                            + " empty rows first",
                    axis, shape, Arrays.toString(grouping.groups().indexOf(empty, shape.rank() - 1)));
        }
        return Tensor.of(grouping.groups(), Buffer.wrap(found));
    }

    /** Keys are compared after an exclusive or with {@code flip}, which reverses their order if it is -1. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and the arrays are what it fills.
    private record Search(Buffer values, long flip, IndexMap toGroup, IndexMap toPosition, long[] best, long[] found) {
        void run(int from, int to) {
            int capacity = Math.min(Spans.BLOCK, to - from);
            int[] groups = new int[capacity];
            int[] positions = new int[capacity];
            Buffer block = Buffer.scratch(DType.INT64, capacity);
            for (int at = from; at < to; at += capacity) {
                int count = Math.min(capacity, to - at);
                toGroup.expand(at, at + count, groups, 0);
                toPosition.expand(at, at + count, positions, 0);
                Keys.write(values, at, block, 0, count);
                keepBest(block.longs(), groups, positions, count);
            }
        }

        private void keepBest(long[] keys, int[] groups, int[] positions, int count) {
            boolean floating = values.dtype().isFloating();
            boolean skips = values.size() / LONG_GROUP >= best.length;
            for (int i = 0; i < count; i++) {
                int group = groups[i];
                long key = floating && keys[i] == Keys.NAN ? Long.MIN_VALUE : keys[i] ^ flip;
                if (skips && key <= best[group] && found[group] >= 0) {
                    continue;
                }
                long isBetter = Keys.less(best[group], key) | (found[group] >> 63);
                best[group] ^= (best[group] ^ key) & isBetter;
                found[group] ^= (found[group] ^ positions[i]) & isBetter;
            }
        }
    }
}
