package dev.deckle.interpreter;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.OVERFLOW_ERROR;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.eval.PyFunction;
import dev.deckle.interpreter.number.Ints;
import dev.deckle.interpreter.protocol.Attributes;
import dev.deckle.interpreter.protocol.Comparisons;
import dev.deckle.interpreter.protocol.Containers;
import dev.deckle.interpreter.protocol.Conversions;
import dev.deckle.interpreter.protocol.Hashes;
import dev.deckle.interpreter.protocol.JavaFunction;
import dev.deckle.interpreter.protocol.Operators;
import dev.deckle.interpreter.registry.Context;
import dev.deckle.interpreter.registry.Hook;
import dev.deckle.interpreter.registry.PyType;
import dev.deckle.interpreter.text.Repr;
import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Operator;
import dev.deckle.syntax.Prefix;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Does to a value what Python code can. Each method fails as Python would, with a {@link DeckleException}. */
public final class Py {
    private static final String[] NO_KEYWORDS = {};

    private Py() {}

    /**
     * The Python value for a Java one: null is None, numbers widen, and the JDK's lists, maps and arrays are copied to
     * lists and dicts. Anything else is a Python value already.
     */
    public static Object of(@Nullable Object value) {
        return value == null ? NONE : Conversions.fromJava(value);
    }

    public static PyType typeOf(Object value) {
        return Context.current().registry().typeOf(value);
    }

    public static String typeName(Object value) {
        return value instanceof PyIterator iterator
                ? iterator.name()
                : typeOf(value).name();
    }

    public static boolean isCallable(Object value) {
        return value instanceof PyCallable || typeOf(value).member("__call__") != null;
    }

    /** Calls with positional arguments, which are Python values. */
    @CanIgnoreReturnValue
    public static Object call(Object callable, Object... arguments) {
        // A cell's own functions count their depth. Built-in ones can be made to call each other without end, too.
        return callable instanceof PyFunction
                ? call(callable, arguments, NO_KEYWORDS)
                : Budget.deeper(() -> call(callable, arguments, NO_KEYWORDS));
    }

    @CanIgnoreReturnValue
    public static Object call(Object callable, List<?> positional, Map<?, ?> keywords) {
        Object[] arguments = Stream.concat(positional.stream(), keywords.values().stream())
                .map(Py::of)
                .toArray();
        return call(
                callable,
                arguments,
                keywords.keySet().stream().map(String.class::cast).toArray(String[]::new));
    }

    /** Calls as {@link PyCallable#call} does. */
    @CanIgnoreReturnValue
    public static Object call(Object callable, Object[] arguments, String[] keywords) {
        return (callable instanceof PyCallable direct ? direct : Attributes.callOf(callable)).call(arguments, keywords);
    }

    /** A function value made at run time, such as what a decorator returns. */
    public static PyCallable function(String name, BiFunction<PyTuple, PyDict, ? extends @Nullable Object> body) {
        return new JavaFunction(name, body);
    }

    public static Object getAttribute(Object value, String name) {
        return Attributes.get(value, name);
    }

    /** The attribute, or null when there is none. */
    public static @Nullable Object findAttribute(Object value, String name) {
        return Attributes.find(value, name);
    }

    /** The names that may follow {@code value.}, in order. */
    public static Set<String> attributeNames(Object value) {
        return Attributes.names(value);
    }

    public static Object binary(Operator operator, Object left, Object right) {
        return operator.isComparison()
                ? Comparisons.apply(operator, left, right)
                : Operators.binary(operator, left, right);
    }

    public static Object unary(Prefix operator, Object operand) {
        return Operators.unary(operator, operand);
    }

    /** Whether two values are the same object or {@code ==}, which is how containers compare their items. */
    public static boolean equal(Object left, Object right) {
        return Comparisons.equal(left, right);
    }

    public static long hash(Object value) {
        return Hashes.of(value);
    }

    public static boolean truth(Object value) {
        return value instanceof Boolean flag ? flag : Conversions.truth(value);
    }

    /** Whether its type can stand for an integer; {@link #index} may still refuse the value. */
    public static boolean isIndex(Object value) {
        return Ints.isInt(value) || typeOf(value).hook(Hook.INDEX) != null;
    }

    /** The integer that a value stands for. A float is refused. */
    public static long index(Object value) {
        return value instanceof Long number ? number : Conversions.index(value);
    }

    /** As {@link #index}, for one that must fit 32 bits. */
    public static int intIndex(Object value) {
        long index = index(value);
        if (index != (int) index) {
            throw OVERFLOW_ERROR.of("%d is too large here; it must fit 32 bits", index);
        }
        return (int) index;
    }

    /** The integers of an iterable, or one integer alone. */
    public static long[] indices(Object value) {
        return Ints.isInt(value) || !isIterable(value)
                ? new long[] {index(value)}
                : items(value).stream().mapToLong(Py::index).toArray();
    }

    /** The place that {@code key} names among {@code length} items of a {@code what}, counting back if negative. */
    public static long position(Object key, long length, String what) {
        return Containers.position(key, length, what);
    }

    /** The float that a number stands for. A str is refused. */
    public static double toDouble(Object value) {
        return value instanceof Double number ? number : Conversions.toDouble(value);
    }

    public static long length(Object value) {
        return Containers.length(value);
    }

    public static Object getItem(Object container, Object key) {
        return Containers.get(container, key);
    }

    public static boolean contains(Object container, Object item) {
        return Containers.contains(container, item);
    }

    public static boolean isIterable(Object value) {
        return value instanceof PySequence
                || value instanceof PyIterator
                || typeOf(value).hook(Hook.ITERATE) != null;
    }

    public static PyIterator iterator(Object iterable) {
        return Containers.iterator(iterable);
    }

    /** For a Java {@code for} loop, which then polls the budget. */
    public static Iterable<Object> iterate(Object iterable) {
        return () -> Containers.polling(iterator(iterable));
    }

    /** All the items of an iterable, for reading only: a list or tuple is returned itself. */
    public static List<Object> items(Object iterable) {
        return iterable instanceof PySequence sequence ? sequence : list(iterable);
    }

    /** A new list of the items of an iterable. */
    public static PyList list(Object iterable) {
        if (iterable instanceof PySequence sequence) {
            return PyList.wrap(sequence.toArray());
        }
        PyList list = new PyList();
        list.extend(iterable);
        return list;
    }

    public static String repr(Object value) {
        return Repr.of(value);
    }

    /** Its repr for a caller that shows only {@code chars} of it. The rest may be left out, and so costs nothing. */
    public static String repr(Object value, int chars) {
        return Repr.start(value, chars);
    }

    public static String str(Object value) {
        return value instanceof String text ? text : Repr.str(value);
    }

    /** What {@code f"{value:spec}"} gives. */
    public static String format(Object value, String spec) {
        return Repr.format(value, spec);
    }

    /** Its repr, cut to a length that suits a message. It is quick however large the value is. */
    public static String brief(Object value) {
        return Repr.brief(value);
    }

    /** Its type and brief repr, as in "the str 'abc'", to follow "not" in a message. */
    public static String describe(Object value) {
        if (value == NONE) {
            return "None";
        }
        String text = brief(value);
        return text.startsWith("<") ? text : "the " + typeName(value) + " " + text;
    }

    /** Writes to the evaluation's standard output. */
    public static void write(String text) {
        Context.current().write(text);
    }

    /** Tells the user something that is not an error, once however often it is said. */
    public static void notice(String text) {
        Context.current().notice(text);
    }
}
