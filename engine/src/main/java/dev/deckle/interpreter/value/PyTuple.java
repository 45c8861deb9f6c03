package dev.deckle.interpreter.value;

import static com.google.common.base.Preconditions.checkArgument;

import dev.deckle.interpreter.Py;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Python's {@code tuple}. */
public final class PyTuple extends PySequence {
    public static final PyTuple EMPTY = new PyTuple(new Object[0]);

    /**
     * What makes a tuple a named one, and as a value its class.
     *
     * @param defaults those of the last fields
     */
    public record Naming(String typeName, List<String> fields, List<Object> defaults) {
        /** A tuple that takes over {@code items}, of which there is one for each field. */
        public PyTuple wrap(Object[] items) {
            return new PyTuple(items, this);
        }
    }

    private final @Nullable Naming naming;

    private PyTuple(Object[] items) {
        this(items, null);
    }

    private PyTuple(Object[] items, @Nullable Naming naming) {
        super(items);
        this.naming = naming;
    }

    /** A tuple of Java values whose items are also the attributes {@code fields}. */
    public static PyTuple named(String typeName, List<String> fields, @Nullable Object... values) {
        checkArgument(fields.size() == values.length, "%s needs a value for each of %s", typeName, fields);
        return new Naming(typeName, fields, List.of()).wrap(of(values).items);
    }

    /** Null for a plain tuple. */
    public @Nullable Naming naming() {
        return naming;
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

    @Override
    public PyTuple withItems(Object[] items) {
        return naming == null ? wrap(items) : naming.wrap(items);
    }
}
