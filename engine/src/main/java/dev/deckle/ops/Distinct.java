package dev.deckle.ops;

import dev.deckle.ops.kernel.Moves;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.RandomState;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The distinct elements of a tensor, numbered in the order of their first appearance. */
public final class Distinct {
    private static final int BYTES_PER_OBJECT = 64;

    /** It changes no result, and keeps anyone from choosing keys that collide. */
    private static final long SALT = System.nanoTime();

    private final Tensor source;
    private final int[] numbers;
    private final int[] firsts;
    private int count;

    private Distinct(Tensor source) {
        this.source = source;
        this.numbers = Sizes.newInts(source.size());
        this.firsts = Sizes.newInts(source.size());
    }

    /** Unless {@code oneNan}, each NaN is unlike any other. */
    public static Distinct of(Tensor x, boolean oneNan) {
        Distinct distinct = new Distinct(x);
        try (Budget.Hold ignored = Budget.current().hold(distinct)) {
            if (x.dtype().isObject()) {
                distinct.numberObjects(x.buffer().objects());
            } else {
                distinct.numberKeys(Keys.of(x.buffer()), x.dtype().isFloating() && !oneNan);
            }
        }
        return distinct;
    }

    private void numberObjects(Object[] values) {
        Budget budget = Budget.current();
        Map<Object, Integer> seen = new HashMap<>();
        try (Budget.Hold ignored = budget.hold(seen)) {
            for (int i = 0; i < values.length; i++) {
                Integer number = seen.get(values[i]);
                budget.poll(values[i] instanceof Bytes text ? 1 + text.length() : 1);
                if (number == null) {
                    budget.charge(BYTES_PER_OBJECT);
                    number = add(i);
                    seen.put(values[i], number);
                }
                numbers[i] = number;
            }
        }
    }

    /** Through a table, at most half full, of one more than each number. The JDK's would box every key. */
    private void numberKeys(long[] keys, boolean nansDiffer) {
        Budget budget = Budget.current();
        int[] table = new int[4];
        for (int i = 0; i < keys.length; i++) {
            long key = keys[i];
            int slot = slotOf(key, table, keys);
            numbers[i] = table[slot] - 1;
            if (numbers[i] < 0) {
                // The distinct keys gather at the front, where they stay in cache.
                keys[count] = key;
                numbers[i] = add(i);
                table[slot] = nansDiffer && key == Keys.NAN ? 0 : count;
                table = count > table.length / 2 ? grown(table, keys) : table;
            }
            budget.poll();
        }
    }

    private int[] grown(int[] table, long[] keys) {
        int[] larger = Sizes.newInts(4L * table.length);
        for (int entry : table) {
            if (entry != 0) {
                larger[slotOf(keys[entry - 1], larger, keys)] = entry;
            }
        }
        return larger;
    }

    private static int slotOf(long key, int[] table, long[] keys) {
        int mask = table.length - 1;
        int slot = (int) RandomState.split(SALT, key) & mask;
        while (table[slot] != 0 && keys[table[slot] - 1] != key) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private int add(int element) {
        firsts[count] = element;
        return count++;
    }

    /** The distinct elements, as a vector. */
    public Tensor values() {
        return Moves.take(source, IndexMap.of(Arrays.copyOf(firsts, count)), Shape.of(count));
    }

    /** Each element's number, as int32. */
    public Tensor numbers() {
        return Tensor.of(source.shape(), Buffer.wrap(numbers));
    }

    /** The elements, arranged by their numbers. */
    public Members members() {
        return Members.of(numbers, count);
    }

    /** Gives each element the result for its value, from a vector like {@link #values}. */
    public Tensor spread(Tensor results) {
        return Moves.take(results, IndexMap.of(numbers), source.shape());
    }

    /** Whether each element of {@code x} equals one of {@code others}, which has its dtype. */
    public static Tensor isAmong(Tensor x, Tensor others) {
        List<Tensor> both = Stream.of(others, x)
                .map(part -> Moves.reshape(part, Shape.of(part.size())))
                .toList();
        Distinct distinct = of(Joining.concat(both, 0), false);
        Buffer found = Buffer.allocate(DType.BOOL, x.size());
        int first = others.size();
        for (int i = 0; i < found.size(); i++) {
            found.bytes()[i] = (byte) (distinct.firsts[distinct.numbers[first + i]] < first ? 1 : 0);
        }
        return Tensor.of(x.shape(), found);
    }
}
