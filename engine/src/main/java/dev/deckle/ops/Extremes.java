package dev.deckle.ops;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import com.google.common.primitives.Longs;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Grouping;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Spans;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;

/** Where the greatest or least values are. NaN is passed over, and of equal values the first counts. */
public final class Extremes {
    private Extremes() {}

    /** The position of the greatest value along {@code axis}, as int64. */
    public static Tensor argmax(Tensor x, int axis) {
        return find(x, axis, 0);
    }

    public static Tensor argmin(Tensor x, int axis) {
        return find(x, axis, -1);
    }

    /** Keys are compared after an exclusive or with {@code flip}, which reverses their order if it is -1. */
    private static Tensor find(Tensor x, int axis, long flip) {
        if (x.dtype().isObject()) {
            throw DTypes.refuse(flip == 0 ? "argmax" : "argmin", "numbers or bool values", x.dtype());
        }
        Shape shape = x.shape();
        Grouping grouping = Grouping.along(shape, shape.axis(axis));
        IndexMap alongAxis = shape.positions(shape.axis(axis));
        long[] best = Buffer.allocate(DType.INT64, grouping.groups().size()).longs();
        long[] found = Buffer.allocate(DType.INT64, best.length).longs();
        Arrays.fill(found, -1);
        int capacity = Math.min(Spans.BLOCK, x.size());
        int[] groups = new int[capacity];
        int[] positions = new int[capacity];
        Buffer block = Buffer.scratch(DType.INT64, capacity);
        long[] keys = block.longs();
        boolean floating = x.dtype().isFloating();
        for (int from = 0; from < x.size(); from += capacity) {
            int count = Math.min(capacity, x.size() - from);
            grouping.map().expand(from, from + count, groups, 0);
            alongAxis.expand(from, from + count, positions, 0);
            Keys.write(x.buffer(), from, block, 0, count);
            for (int i = 0; i < count; i++) {
                int group = groups[i];
                long key = floating && keys[i] == Keys.NAN ? Long.MIN_VALUE : keys[i] ^ flip;
                long isBetter = Keys.less(best[group], key) | (found[group] >> 63);
                best[group] ^= (best[group] ^ key) & isBetter;
                found[group] ^= (found[group] ^ positions[i]) & isBetter;
            }
            Budget.current().poll(count);
        }
        int empty = Longs.indexOf(found, -1);
        if (empty >= 0) {
            throw INVALID_ARGUMENT.of(
                    "along axis %d of the shape %s there are no values at %s, so none has a position; leave out the"
                            + " empty rows first",
                    axis, shape, Arrays.toString(grouping.groups().indexOf(empty, shape.rank() - 1)));
        }
        return Tensor.of(grouping.groups(), Buffer.wrap(found));
    }
}
