package dev.deckle.ops;

import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;

/** Ops that order values. Sorting is stable, and NaN counts as the greatest. */
public final class Sorting {
    private Sorting() {}

    public static Tensor sort(Tensor x, int axis, boolean descending) {
        return Moves.take(x, order(x, axis, descending, 0, x.size()), x.shape());
    }

    /** As an ascending {@link #sort}, but only the ranks from {@code first} up to {@code end} are sure to be right. */
    public static Tensor partition(Tensor x, int axis, int first, int end) {
        return Moves.take(x, order(x, axis, false, first, end), x.shape());
    }

    /** The int32 positions along {@code axis} from which {@link #sort} takes its values. */
    public static Tensor argsort(Tensor x, int axis, boolean descending) {
        return positions(x, axis, order(x, axis, descending, 0, x.size()));
    }

    /** The int32 positions of up to {@code count} values of each innermost row, from the greatest down. */
    public static Tensor greatest(Tensor x, int count) {
        return Slicing.along(positions(x, -1, order(x, -1, true, 0, count)), -1, Index.between(0, count));
    }

    private static Tensor positions(Tensor x, int axis, IndexMap order) {
        int along = x.shape().axis(axis);
        return x.rank() == 1
                ? Tensor.of(x.shape(), Buffer.wrap(order.targets()))
                : Moves.take(Creation.positions(x.shape(), along), order, x.shape());
    }

    private static IndexMap order(Tensor x, int axis, boolean descending, int firstRank, int endRank) {
        DTypes.requireNumeric("sort", x);
        int along = x.shape().axis(axis);
        Members members = Members.along(x.shape(), along);
        int[] places = members.order();
        boolean adjacent = along == x.rank() - 1;
        Tensor lined = adjacent ? x : Recording.unrecorded(() -> Moves.take(x, IndexMap.of(places), x.shape()));
        long[] keys = Keys.of(lined.buffer());
        for (int i = 0; descending && i < keys.length; i++) {
            keys[i] = ~keys[i];
        }
        int[] sorted = adjacent ? places : IndexMap.of(places).targets();
        new RadixSort(keys, sorted, firstRank, endRank).sortRows(members.groups());
        if (adjacent) {
            return IndexMap.of(sorted);
        }
        int[] sources = Sizes.newInts(places.length);
        for (int i = 0; i < places.length; i++) {
            sources[places[i]] = sorted[i];
        }
        return IndexMap.of(sources);
    }

    /** For each number, how many of a sorted vector are less, {@code orEqual}; as int64. Both are floats, or neither. */
    public static Tensor search(Tensor sorted, Tensor values, boolean orEqual) {
        long[] bounds = Keys.of(sorted.buffer());
        long[] places = Keys.of(values.buffer());
        Parallel.forChunks(places.length, (from, to) -> {
            // All searches of a chunk take each step together, so that they wait for memory together.
            int[] lows = new int[to - from];
            for (int left = bounds.length; left > 0; left >>= 1) {
                int half = left >> 1;
                for (int i = 0; i < lows.length; i++) {
                    long bound = bounds[lows[i] + half];
                    long isPast = orEqual ? ~Keys.less(places[from + i], bound) : Keys.less(bound, places[from + i]);
                    lows[i] += (left - half) & (int) isPast;
                }
            }
            for (int i = 0; i < lows.length; i++) {
                places[from + i] = lows[i];
            }
        });
        return Tensor.of(values.shape(), Buffer.wrap(places));
    }
}
