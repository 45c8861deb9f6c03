package dev.deckle.ops;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Grouping;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Ops that order values or tell them apart. Sorting is stable, and NaN counts as the greatest. */
public final class Sorting {
    private static final int BYTES_PER_DISTINCT = 80;

    private Sorting() {}

    /** The distinct values of a vector in order of first appearance, and each element's index among them. */
    public record Unique(Tensor values, Tensor indices) {}

    public static Tensor sort(Tensor x, int axis, boolean descending) {
        return Moves.take(x, order(x, axis, descending), x.shape());
    }

    /** The int32 positions along {@code axis} from which {@link #sort} takes its values. */
    public static Tensor argsort(Tensor x, int axis, boolean descending) {
        Tensor positions = Creation.positions(x.shape(), x.shape().axis(axis));
        return Moves.take(positions, order(x, axis, descending), x.shape());
    }

    private static IndexMap order(Tensor x, int axis, boolean descending) {
        DTypes.requireNumeric("sort", x);
        Grouping grouping = Grouping.along(x.shape(), x.shape().axis(axis));
        Members members = Members.of(grouping.map().targets(), grouping.groups().size());
        int[] places = members.order();
        long[] keys = Buffer.allocate(DType.INT64, places.length).longs();
        int[] sorted = Sizes.newInts(places.length);
        for (int i = 0; i < places.length; i++) {
            keys[i] = key(x.buffer(), places[i]) ^ (descending ? -1 : 0);
            sorted[i] = places[i];
        }
        new MergeSort(keys, sorted).sortRows(members.groups());
        int[] sources = Sizes.newInts(places.length);
        for (int i = 0; i < places.length; i++) {
            sources[places[i]] = sorted[i];
        }
        return IndexMap.of(sources);
    }

    /** A long that is ordered as the element is. */
    static long key(Buffer values, int index) {
        if (!values.dtype().isFloating()) {
            return values.getLong(index);
        }
        long bits = Double.doubleToLongBits(values.getDouble(index) + 0.0);
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }

    public static Unique unique(Tensor x) {
        if (x.rank() != 1) {
            throw INVALID_ARGUMENT.of("unique takes a vector, not the shape %s; flatten it with tf.reshape", x.shape());
        }
        Budget budget = Budget.current();
        Buffer values = x.buffer();
        Map<Object, Integer> seen = new HashMap<>();
        int[] indices = Sizes.newInts(x.size());
        int[] firsts = Sizes.newInts(x.size());
        int count = 0;
        try (Budget.Hold ignored = budget.hold(seen)) {
            for (int i = 0; i < indices.length; i++) {
                boolean nan = x.dtype().isFloating() && Double.isNaN(values.getDouble(i));
                Integer index =
                        nan ? null : seen.putIfAbsent(x.dtype().isObject() ? values.get(i) : key(values, i), count);
                if (index == null) {
                    budget.charge(BYTES_PER_DISTINCT);
                    firsts[count] = i;
                    index = count++;
                }
                indices[i] = index;
                budget.poll();
            }
        }
        return new Unique(
                Moves.take(x, IndexMap.of(Arrays.copyOf(firsts, count)), Shape.of(count)),
                Tensor.of(x.shape(), Buffer.wrap(indices)));
    }
}
