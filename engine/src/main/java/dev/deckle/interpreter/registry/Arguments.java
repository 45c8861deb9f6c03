package dev.deckle.interpreter.registry;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.DeckleException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one call of a {@link Builtin}, by parameter name, with defaults filled in. A getter's error names
 * the function and the argument.
 */
public final class Arguments {
    private final Builtin.Binding binding;
    private final @Nullable Object[] values;

    Arguments(Builtin.Binding binding, @Nullable Object[] values) {
        this.binding = binding;
        this.values = values;
    }

    /** The name of the function that was called. */
    public String function() {
        return binding.signature().function();
    }

    public Object get(String name) {
        return get(indexOf(name));
    }

    /** The value of the parameter at {@code index}, for a body that serves several signatures. */
    public Object get(int index) {
        Object value = index < values.length ? values[index] : null;
        return value != null ? value : binding.defaults().get(index);
    }

    /** Whether the signature has this parameter. */
    public boolean declares(String name) {
        return binding.signature().indexOf(name) >= 0;
    }

    /** Whether the caller gave it, even as None. */
    public boolean isGiven(String name) {
        int index = indexOf(name);
        return index < values.length && values[index] != null;
    }

    public boolean isNone(String name) {
        return get(name) == NONE;
    }

    /** What {@code converter} makes of it. An error from the converter is given the function's and argument's names. */
    public <T> T get(String name, Function<Object, T> converter) {
        try {
            return converter.apply(get(name));
        } catch (DeckleException e) {
            throw e.kind().isCatchable() ? e.within(place(name)) : e;
        }
    }

    /** As {@link #get(String, Function)}, but null for None. */
    public <T> @Nullable T orNull(String name, Function<Object, T> converter) {
        return isNone(name) ? null : get(name, converter);
    }

    public <T> T as(String name, Class<T> type) {
        Object value = get(name);
        if (!type.isInstance(value)) {
            throw mismatch(name, "a " + Context.current().registry().nameOf(type));
        }
        return type.cast(value);
    }

    public long asLong(String name) {
        return get(name) instanceof Long value ? value : get(name, Py::index);
    }

    public int asInt(String name) {
        return get(name, Py::intIndex);
    }

    public double asDouble(String name) {
        return get(name) instanceof Double value ? value : get(name, Py::toDouble);
    }

    /** Its truth, as {@code if} would take it. */
    public boolean asBoolean(String name) {
        return get(name) instanceof Boolean value ? value : get(name, Py::truth);
    }

    public String asString(String name) {
        return as(name, String.class);
    }

    /** A str that is one of {@code choices}. */
    public String oneOf(String name, String... choices) {
        String value = asString(name);
        if (!List.of(choices).contains(value)) {
            throw VALUE_ERROR.of(
                    "%s must be one of %s, not %s", place(name), PyList.from(List.of(choices)), Py.brief(value));
        }
        return value;
    }

    /** The items of any iterable. The result is for reading only. */
    public List<Object> asList(String name) {
        if (!Py.isIterable(get(name))) {
            throw mismatch(name, "a list or another iterable");
        }
        return Py.items(get(name));
    }

    /** As {@link #asList(String)}, where every item must be of one type. */
    public <T> List<T> asList(String name, Class<T> type) {
        List<Object> items = asList(name);
        if (!items.stream().allMatch(type::isInstance)) {
            throw mismatch(name, "a list of " + Context.current().registry().nameOf(type) + "s");
        }
        return items.stream().map(type::cast).toList();
    }

    /** A value that {@link Py#call} accepts. */
    public Object asCallable(String name) {
        if (!Py.isCallable(get(name))) {
            throw mismatch(name, "a function");
        }
        return get(name);
    }

    /** What {@code *args} took. */
    public PyTuple rest() {
        return (PyTuple) get(binding.signature().restIndex());
    }

    /** What {@code **kwargs} took; the keys are strings. */
    public PyDict keywords() {
        return (PyDict) get(binding.signature().keywordsIndex());
    }

    /** A TypeError saying that the argument must be {@code expected}, as in "a list of names". */
    public DeckleException mismatch(String name, String expected) {
        return TYPE_ERROR.of("%s must be %s, not %s", place(name), expected, Py.describe(get(name)));
    }

    void refuseUnsupported() {
        for (String name : binding.unsupported()) {
            Object value = get(name);
            Object usual = binding.defaults().get(indexOf(name));
            // Comparing a tensor with the default would run an op, and might fail in its own way.
            boolean comparable =
                    value instanceof Number || value instanceof PySequence || value.getClass() == usual.getClass();
            if (!(comparable && Py.equal(value, usual))) {
                throw NOT_SUPPORTED.of(
                        "%s is not built in Deckle; leave it out (it was %s)", place(name), Py.brief(value));
            }
        }
    }

    private String place(String name) {
        return function() + "() argument '" + name + "'";
    }

    private int indexOf(String name) {
        int index = binding.signature().indexOf(name);
        if (index < 0) {
            throw new IllegalArgumentException(function() + " declares no parameter " + name);
        }
        return index;
    }
}
