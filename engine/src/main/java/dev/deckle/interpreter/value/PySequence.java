package dev.deckle.interpreter.value;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;

import com.google.common.math.LongMath;
import dev.deckle.interpreter.Py;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Census;
import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** What lists and tuples share. As a Java list, it needs no copying on its way to code that knows no Python. */
public abstract sealed class PySequence extends AbstractList<Object> implements RandomAccess, Census.Marked
        permits PyList, PyTuple {
    /** A reference, and the boxed number that it may be the only one to hold. */
    private static final int BYTES_PER_ITEM = Integer.BYTES + Census.BOX_BYTES;

    private static final int OVERHEAD = 48;
    private static final int MAX_ITEMS = Integer.MAX_VALUE - 16;

    Object[] items;
    int size;
    private transient int lastCensus;

    PySequence(Object[] items) {
        this.items = items;
        this.size = items.length;
    }

    /** Charges for an array of {@code length} values and makes it. */
    public static Object[] allocate(long length) {
        return allocate(Budget.current(), length);
    }

    /** As {@link #allocate(long)}, for a caller that has the budget at hand. */
    public static Object[] allocate(Budget budget, long length) {
        charge(budget, length, 0);
        return new Object[(int) length];
    }

    /** Charges for an array of {@code length} values, of which {@code kept} have been paid for. */
    static void charge(Budget budget, long length, long kept) {
        if (length > MAX_ITEMS) {
            throw LIMIT_EXCEEDED.of("a list cannot hold %,d items; use a range, or less data", length);
        }
        budget.charge(OVERHEAD + (length - kept) * BYTES_PER_ITEM + kept * Integer.BYTES);
    }

    /** A sequence of the same type that takes over {@code items}. */
    public abstract PySequence like(Object[] items);

    /** As {@link #like}, for as many items as this has, so that a named tuple keeps its names. */
    public PySequence withItems(Object[] items) {
        return like(items);
    }

    @Override
    public final Object get(int index) {
        return items[Objects.checkIndex(index, size)];
    }

    @Override
    public final int size() {
        return size;
    }

    @Override
    public final Object[] toArray() {
        Object[] copy = allocate(size);
        System.arraycopy(items, 0, copy, 0, size);
        return copy;
    }

    public final PySequence slice(PySlice slice) {
        PyRange picked = slice.over(size);
        Object[] result = allocate(picked.length());
        for (int i = 0; i < result.length; i++) {
            result[i] = items[(int) picked.at(i)];
        }
        return like(result);
    }

    public final PySequence concat(PySequence other) {
        Object[] result = allocate((long) size + other.size);
        System.arraycopy(items, 0, result, 0, size);
        System.arraycopy(other.items, 0, result, size, other.size);
        return like(result);
    }

    public final PySequence repeat(long times) {
        long length = LongMath.saturatedMultiply(size, Math.max(0, times));
        charge(Budget.current(), length, length);
        Object[] result = new Object[(int) length];
        for (int filled = 0; filled < result.length; ) {
            int count = filled == 0 ? size : Math.min(filled, result.length - filled);
            System.arraycopy(filled == 0 ? items : result, 0, result, filled, count);
            filled += count;
        }
        return like(result);
    }

    /** An iterator that sees changes made while it runs, as Python's does. */
    public final PyIterator pyIterator() {
        return new PyIterator(this instanceof PyList ? "list_iterator" : "tuple_iterator") {
            private int position;

            @Override
            public @Nullable Object next() {
                if (position < size) {
                    return items[position++];
                }
                position = Integer.MAX_VALUE;
                return null;
            }
        };
    }

    @Override
    public final String toString() {
        return Py.brief(this);
    }

    @Override
    public final int mark(int census) {
        int earlier = lastCensus;
        lastCensus = census;
        return earlier;
    }
}
