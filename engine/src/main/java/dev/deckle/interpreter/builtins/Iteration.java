package dev.deckle.interpreter.builtins;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.STOP_ITERATION;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.collect.Iterables;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.protocol.Containers;
import dev.deckle.interpreter.protocol.Conversions;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Hook;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.DictView;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyException;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Operator;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The built-in functions that make or advance iterators. Each is lazy, as in Python. */
final class Iteration {
    private Iteration() {}

    static void declare(Names names) {
        names.type("iterator", PyIterator.class)
                .hidden()
                .pyIterator(self -> self)
                .repr(self -> "<" + self.name() + " object>")
                .hash(self -> self.name().hashCode())
                .method("__next__()")
                .help("Its next item.")
                .example("iter([1]).__next__()")
                .body((self, args) -> next(self, null));
        names.type("generator", PyIterator.class)
                .hidden()
                .when(self -> self.name().equals("generator"));
        names.function("iter(object, sentinel=None, /)")
                .help("An iterator over an iterable, or over a function's results until one is sentinel.")
                .example("next(iter([4, 5]))")
                .body(args -> args.isGiven("sentinel")
                        ? until(args.asCallable("object"), args.get(1))
                        : Py.iterator(args.get(0)));
        names.function("next(iterator, default=None, /)")
                .help("The next item of an iterator, or default if that is given and there are no more.")
                .example("next(iter([]), 'none left')")
                .body(args -> next(args.get(0), args.isGiven("default") ? args.get(1) : null));
        declareKind(
                names,
                "enumerate",
                "(iterable, start=0)",
                "Each item with its number.",
                "list(enumerate('ab', start=1))",
                args -> enumerate(Py.iterator(args.get(0)), Conversions.integer(args.get(1))));
        declareKind(
                names,
                "zip",
                "(*iterables, strict=False)",
                "Tuples of the iterables' items, side by side, until one ends.",
                "list(zip([1, 2], 'ab'))",
                args -> zip(iterators(args.rest()), args.asBoolean("strict")));
        declareKind(
                names,
                "map",
                "(function, iterable, /, *iterables)",
                "What function makes of each item.",
                "list(map(abs, [-1, 2]))",
                args -> map(args.get(0), iterators(PyTuple.of(args.get(1)).concat(args.rest()))));
        declareKind(
                names,
                "filter",
                "(function, iterable, /)",
                "The items for which function is true, or which are true if it is None.",
                "list(filter(lambda n: n % 2, range(6)))",
                args -> filter("filter", args.get(0), Py.iterator(args.get(1)), true));
        declareKind(
                names,
                "reversed",
                "(sequence, /)",
                "The items from last to first.",
                "list(reversed([1, 2, 3]))",
                args -> reversed(args.get(0)));
    }

    private static void declareKind(
            Names names,
            String name,
            String parameters,
            String help,
            String example,
            Function<Arguments, PyIterator> make) {
        names.type(name, PyIterator.class)
                .when(self -> self.name().equals(name))
                .help(help)
                .example(example)
                .constructor(parameters)
                .body(make);
    }

    private static Object next(Object value, @Nullable Object fallback) {
        if (!(value instanceof PyIterator iterator)) {
            throw Errors.hinted(
                    TYPE_ERROR, "'" + Py.typeName(value) + "' object is not an iterator", "write next(iter(...))");
        }
        Object item = iterator.next();
        if (item == null && fallback == null) {
            throw new PyException(STOP_ITERATION, PyTuple.EMPTY)
                    .raised("the iterator has no more items; next(it, default) gives a default instead");
        }
        return Objects.requireNonNullElse(item, fallback);
    }

    static PyIterator[] iterators(List<Object> iterables) {
        PyIterator[] iterators = new PyIterator[iterables.size()];
        Arrays.setAll(iterators, i -> Py.iterator(iterables.get(i)));
        return iterators;
    }

    /** The next item of each, into {@code items}; tells how many had one before the first that did not. */
    private static int advance(PyIterator[] sources, Object[] items) {
        Budget budget = Budget.current();
        budget.poll(sources.length);
        budget.enter();
        try (Budget.Hold ignored = budget.hold(items)) {
            for (int i = 0; i < sources.length; i++) {
                Object item = sources[i].next();
                if (item == null) {
                    return i;
                }
                items[i] = item;
            }
            return sources.length;
        } finally {
            budget.leave();
        }
    }

    private static PyIterator enumerate(PyIterator source, Number start) {
        return new PyIterator("enumerate") {
            private Object count = start;

            @Override
            public @Nullable Object next() {
                Object item = Budget.<@Nullable Object>deeper(source::next);
                if (item == null) {
                    return null;
                }
                Object number = count;
                count = number instanceof Long small && small < Long.MAX_VALUE
                        ? (Object) (small + 1)
                        : Py.binary(Operator.ADD, number, 1L);
                return PyTuple.pair(number, item);
            }
        };
    }

    private static PyIterator zip(PyIterator[] sources, boolean strict) {
        return new PyIterator("zip") {
            @Override
            public @Nullable Object next() {
                Object[] items = PySequence.allocate(sources.length);
                int count = advance(sources, items);
                if (count == sources.length) {
                    return count == 0 ? null : PyTuple.wrap(items);
                } else if (strict && count > 0) {
                    throw uneven(count, "shorter");
                }
                for (int i = 1; strict && i < sources.length; i++) {
                    if (sources[i].next() != null) {
                        throw uneven(i, "longer");
                    }
                }
                return null;
            }
        };
    }

    private static DeckleException uneven(int index, String how) {
        return VALUE_ERROR.of(
                "zip() argument %d is %s than argument%s", index + 1, how, index == 1 ? " 1" : "s 1-" + index);
    }

    private static PyIterator map(Object function, PyIterator[] sources) {
        return new PyIterator("map") {
            @Override
            public @Nullable Object next() {
                Object[] items = new Object[sources.length];
                return advance(sources, items) < sources.length ? null : Py.call(function, items);
            }
        };
    }

    /** The items for which the truth of {@code function} is {@code wanted}. */
    static PyIterator filter(String name, Object function, PyIterator source, boolean wanted) {
        return PyIterator.of(
                name,
                () -> Iterables.find(
                        Py.iterate(source),
                        item -> Py.truth(function == NONE ? item : Py.call(function, item)) == wanted,
                        null));
    }

    private static PyIterator until(Object function, Object sentinel) {
        return new PyIterator("callable_iterator") {
            private boolean done;

            @Override
            public @Nullable Object next() {
                Object item = done ? sentinel : Py.call(function);
                done = Py.equal(item, sentinel);
                return done ? null : item;
            }
        };
    }

    private static PyIterator reversed(Object sequence) {
        if (sequence instanceof PyDict dict) {
            return new DictView(dict, DictView.Part.KEYS).pyIterator(true);
        } else if (sequence instanceof DictView view) {
            return view.pyIterator(true);
        }
        Containers.require(sequence, Hook.GET_ITEM, "is not reversible");
        return new PyIterator("reversed") {
            private long left = Py.length(sequence);

            @Override
            public @Nullable Object next() {
                left = sequence instanceof PyList list && left > list.size() ? 0 : left;
                return left == 0 ? null : Py.getItem(sequence, --left);
            }
        };
    }
}
