package dev.deckle.interpreter.protocol;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.INDEX_ERROR;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static java.util.Objects.requireNonNull;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Hook;
import dev.deckle.interpreter.text.CodePoints;
import dev.deckle.interpreter.text.Search;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import java.math.BigInteger;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.BiPredicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Length, subscripts, membership and iteration. */
public final class Containers {
    private Containers() {}

    public static long length(Object value) {
        if (value instanceof PySequence sequence) {
            return sequence.size();
        } else if (value instanceof String text) {
            return CodePoints.of(text).length();
        }
        ToLongFunction<Object> length = Py.typeOf(value).hook(Hook.LENGTH);
        if (length == null) {
            throw Errors.hinted(TYPE_ERROR, "object of type '" + Py.typeName(value) + "' has no len()", hintFor(value));
        }
        return length.applyAsLong(value);
    }

    public static Object get(Object container, Object key) {
        if (container instanceof PySequence sequence
                && key instanceof Long index
                && index >= -sequence.size()
                && index < sequence.size()) {
            return sequence.get(index.intValue() + (index < 0 ? sequence.size() : 0));
        } else if (container instanceof PyDict dict) {
            Object value = dict.get(key);
            return value == null ? dict.missing(key) : value;
        }
        return Py.of(require(container, Hook.GET_ITEM, "is not subscriptable").apply(container, key));
    }

    public static void set(Object container, Object key, Object value) {
        if (container instanceof PyList list && key instanceof Long index && index >= 0 && index < list.size()) {
            list.set(index.intValue(), value);
        } else if (container instanceof PyDict dict) {
            dict.put(key, value);
        } else {
            require(container, Hook.SET_ITEM, "does not support item assignment")
                    .set(container, key, value);
        }
    }

    public static void delete(Object container, Object key) {
        require(container, Hook.DELETE_ITEM, "doesn't support item deletion").accept(container, key);
    }

    public static long position(Object key, long length, String what) {
        if (!Py.isIndex(key)) {
            String hint = key instanceof PyTuple
                    ? "index one level at a time, as in x[i][j]"
                    : key instanceof Double ? "use int(x), or // to divide" : "the index is " + Py.brief(key);
            throw Errors.hinted(
                    TYPE_ERROR, what + " indices must be integers or slices, not " + Py.typeName(key), hint);
        }
        long index = key instanceof BigInteger ? Long.MAX_VALUE : Py.index(key);
        if (index < -length || index >= length) {
            throw Errors.hinted(
                    INDEX_ERROR,
                    what + " index out of range",
                    "the index is " + Py.brief(key) + " and the length is " + length
                            + (length == 0 ? "" : ", so use " + -length + " to " + (length - 1)));
        }
        return index < 0 ? index + length : index;
    }

    public static boolean contains(Object container, Object item) {
        if (container instanceof PyDict dict) {
            return dict.containsKey(item);
        } else if (container instanceof String text && item instanceof String part) {
            return Search.find(text, part, 0) >= 0;
        }
        BiPredicate<Object, Object> contains = Py.typeOf(container).hook(Hook.CONTAINS);
        if (contains != null) {
            return contains.test(container, item);
        } else if (!Py.isIterable(container)) {
            throw Errors.hinted(
                    TYPE_ERROR,
                    "argument of type '" + Py.typeName(container) + "' is not iterable",
                    hintFor(container));
        }
        return search(container, item);
    }

    /** Looks for {@code item} by iterating. */
    public static boolean search(Object iterable, Object item) {
        for (Object candidate : Py.iterate(iterable)) {
            if (Py.equal(candidate, item)) {
                return true;
            }
        }
        return false;
    }

    public static PyIterator iterator(Object iterable) {
        if (iterable instanceof PySequence sequence) {
            return sequence.pyIterator();
        } else if (iterable instanceof PyIterator iterator) {
            return iterator;
        }
        return require(iterable, Hook.ITERATE, "is not iterable").apply(iterable);
    }

    public static Iterator<Object> polling(PyIterator source) {
        Budget budget = Budget.current();
        return new Iterator<>() {
            private @Nullable Object ahead;

            @Override
            public boolean hasNext() {
                if (ahead == null) {
                    budget.poll();
                    ahead = source.next();
                }
                return ahead != null;
            }

            @Override
            public Object next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                Object item = requireNonNull(ahead);
                ahead = null;
                return item;
            }
        };
    }

    /** The hook of a value's type, or a TypeError saying that the value {@code lacks} it. */
    public static <F> F require(Object value, Hook<F> hook, String lacks) {
        F function = Py.typeOf(value).hook(hook);
        if (function == null) {
            throw Errors.hinted(TYPE_ERROR, "'" + Py.typeName(value) + "' object " + lacks, hintFor(value));
        }
        return function;
    }

    /** The likely reason why code took {@code value} for something that it is not. */
    static String hintFor(Object value) {
        if (value == NONE) {
            return "a function with no return statement gives None, as do methods such as list.sort";
        } else if (value instanceof PyCallable callable) {
            return "to call " + callable.name() + ", put ( ) after it";
        } else if (value instanceof PyIterator) {
            return "list(...) collects its items";
        }
        return "it is " + Py.brief(value);
    }
}
