package dev.deckle.interpreter.builtins;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.protocol.Comparisons;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.runtime.Budget;
import java.util.Arrays;
import java.util.Collections;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The stable sort behind {@code sorted} and {@code list.sort}. Like Python's, it asks only whether one key is less. */
final class Sorting {
    private static final int RUN = 32;

    private final Budget budget = Budget.current();
    private final Object[] keys;
    /** The items that move with the keys, or null when they are their own keys. */
    private final Object @Nullable [] items;

    private final Object[] spareKeys;
    private final Object[] spareItems;

    private Sorting(Object[] keys, Object @Nullable [] items) {
        this.keys = keys;
        this.items = items;
        this.spareKeys = PySequence.allocate(keys.length / 2);
        this.spareItems = PySequence.allocate(items == null ? 0 : keys.length / 2);
    }

    /** The items of {@code iterable}, in the order that the arguments {@code key} and {@code reverse} ask for. */
    static Object[] sorted(Object iterable, Arguments args) {
        Object key = args.isNone("key") ? null : args.asCallable("key");
        return sorted(iterable, key == null ? null : item -> Py.call(key, item), args.asBoolean("reverse"));
    }

    static Object[] sorted(Object iterable, @Nullable UnaryOperator<Object> key, boolean reverse) {
        Object[] items = Py.items(iterable).toArray();
        Object[] keys = key == null ? items : PySequence.allocate(items.length);

        try (Budget.Hold ignored = Budget.current().hold(new Object[] {items, keys})) {
            if (key != null) {
                Arrays.setAll(keys, i -> key.apply(items[i]));
            }
            // Reversing before and after keeps equal items in their order.
            reverseIf(reverse, items);
            reverseIf(reverse && key != null, keys);
            new Sorting(keys, key == null ? null : items).sort(0, items.length);
            reverseIf(reverse, items);
        }
        return items;
    }

    private static void reverseIf(boolean wanted, Object[] values) {
        if (wanted) {
            Collections.reverse(Arrays.asList(values));
        }
    }

    // The JDK's sort needs a three-way comparison, and throws when NaN or sets make the order partial.
    private void sort(int from, int to) {
        if (to - from <= RUN) {
            insertEach(from, to);
            return;
        }
        int middle = (from + to) >>> 1;
        sort(from, middle);
        sort(middle, to);
        if (less(keys[middle], keys[middle - 1])) {
            merge(from, middle, to);
        }
    }

    private boolean less(Object a, Object b) {
        budget.poll();
        return Comparisons.less(a, b);
    }

    private void insertEach(int from, int to) {
        int sorted = from + 1;
        while (sorted < to && !less(keys[sorted], keys[sorted - 1])) {
            sorted++;
        }
        for (; sorted < to; sorted++) {
            int low = from;
            for (int high = sorted; low < high; ) {
                int middle = (low + high) >>> 1;
                if (less(keys[sorted], keys[middle])) {
                    high = middle;
                } else {
                    low = middle + 1;
                }
            }
            moveBack(keys, sorted, low);
            if (items != null) {
                moveBack(items, sorted, low);
            }
        }
    }

    private static void moveBack(Object[] values, int from, int to) {
        Object moved = values[from];
        System.arraycopy(values, to, values, to + 1, from - to);
        values[to] = moved;
    }

    private void merge(int from, int middle, int to) {
        int count = middle - from;
        System.arraycopy(keys, from, spareKeys, 0, count);
        if (items != null) {
            System.arraycopy(items, from, spareItems, 0, count);
        }
        for (int left = 0, right = middle, out = from; left < count; out++) {
            boolean takeRight = right < to && less(keys[right], spareKeys[left]);
            if (items != null) {
                items[out] = takeRight ? items[right] : spareItems[left];
            }
            keys[out] = takeRight ? keys[right++] : spareKeys[left++];
        }
    }
}
