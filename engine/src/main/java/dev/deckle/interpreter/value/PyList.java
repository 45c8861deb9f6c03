package dev.deckle.interpreter.value;

import com.google.common.math.LongMath;
import dev.deckle.interpreter.Py;
import dev.deckle.runtime.Budget;
import java.util.Arrays;
import java.util.Collection;

/** Python's {@code list}. */
public final class PyList extends PySequence {
    private static final Object[] NO_ITEMS = {};

    public PyList() {
        super(allocate(0));
    }

    private PyList(Object[] items) {
        super(items);
    }

    /** Takes over {@code items}, which are Python values in an array from {@link #allocate}. */
    public static PyList wrap(Object[] items) {
        return new PyList(items);
    }

    /** A list of Java values, each passed through {@link Py#of}. */
    public static PyList from(Collection<?> values) {
        Object[] items = allocate(values.size());
        int count = 0;
        for (Object value : values) {
            items[count++] = Py.of(value);
        }
        return new PyList(items);
    }

    @Override
    public PyList like(Object[] items) {
        return new PyList(items);
    }

    @Override
    public boolean add(Object item) {
        reserve(size + 1L);
        items[size++] = item;
        return true;
    }

    @Override
    public void add(int index, Object item) {
        replace(index, index, new Object[] {item});
    }

    @Override
    public Object set(int index, Object item) {
        Object old = get(index);
        items[index] = item;
        return old;
    }

    @Override
    public Object remove(int index) {
        Object old = get(index);
        replace(index, index + 1, NO_ITEMS);
        return old;
    }

    @Override
    public void clear() {
        items = NO_ITEMS;
        size = 0;
    }

    /** Appends all that a Python iterable gives. */
    public void extend(Object iterable) {
        if (iterable instanceof PySequence sequence) {
            replace(size, size, sequence.toArray());
            return;
        }
        if (iterable instanceof PyRange range) {
            reserve(LongMath.saturatedAdd(size, range.length()));
        }
        try (Budget.Hold ignored = Budget.current().hold(this)) {
            for (Object item : Py.iterate(iterable)) {
                add(item);
            }
        }
    }

    /** Puts {@code replacement} in place of the items {@code from <= i < to}. */
    public void replace(int from, int to, Object[] replacement) {
        long newSize = (long) size - (to - from) + replacement.length;
        reserve(newSize);
        if (newSize != size && to < size) {
            Budget.current().poll((size - to) >> 4);
            System.arraycopy(items, to, items, from + replacement.length, size - to);
        }
        System.arraycopy(replacement, 0, items, from, replacement.length);
        if (newSize < size) {
            Arrays.fill(items, (int) newSize, size, null);
        }
        size = (int) newSize;
    }

    private void reserve(long capacity) {
        if (capacity > items.length) {
            long grown = Math.max(capacity, items.length + (items.length >> 1) + 4L);
            charge(Budget.current(), grown, size);
            items = Arrays.copyOf(items, (int) grown);
        }
    }
}
