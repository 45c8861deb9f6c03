package dev.deckle.interpreter.value;

import dev.deckle.interpreter.Py;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Python's {@code tuple}. */
public final class PyTuple extends PySequence {
    public static final PyTuple EMPTY = new PyTuple(new Object[0]);

    private PyTuple(Object[] items) {
        super(items);
    }

    /** Takes over {@code items}, which are Python values in an array from {@link #allocate}. */
    public static PyTuple wrap(Object[] items) {
        return items.length == 0 ? EMPTY : new PyTuple(items);
    }

    /** A tuple of Java values, each passed through {@link Py#of}. */
    public static PyTuple of(@Nullable Object... values) {
        Object[] items = allocate(values.length);
        for (int i = 0; i < items.length; i++) {
            items[i] = Py.of(values[i]);
        }
        return wrap(items);
    }

    /** A tuple of Java values, each passed through {@link Py#of}. */
    public static PyTuple from(Collection<?> values) {
        return values instanceof PyTuple tuple ? tuple : wrap(PyList.from(values).items);
    }

    public static PyTuple pair(Object first, Object second) {
        Object[] items = allocate(2);
        items[0] = first;
        items[1] = second;
        return new PyTuple(items);
    }

    @Override
    public PyTuple like(Object[] items) {
        return wrap(items);
    }
}
