package dev.deckle.interpreter.builtins;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.INDEX_ERROR;
import static dev.deckle.runtime.ErrorKind.OVERFLOW_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.number.Ints;
import dev.deckle.interpreter.protocol.Containers;
import dev.deckle.interpreter.registry.Hook;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyRange;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Operator;
import java.util.Collections;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** {@code list}, {@code tuple}, {@code range} and {@code slice}. */
final class SequenceTypes {
    private SequenceTypes() {}

    static void declare(Names names) {
        var list = names.type("list", PyList.class)
                .help("A sequence that can be changed.")
                .example("list(range(3))");
        list.constructor("(iterable=(), /)").body(args -> Py.list(args.get(0)));
        declareReading(list, "[5, 7, 5]");
        declareChanging(list);

        var tuple = names.type("tuple", PyTuple.class)
                .help("A sequence that cannot be changed.")
                .example("tuple([1, 2])");
        tuple.constructor("(iterable=(), /)")
                .body(args -> args.get(0) instanceof PyTuple same && same.naming() == null
                        ? same
                        : PyTuple.wrap(Py.items(args.get(0)).toArray()));
        declareReading(tuple, "(5, 7, 5)");

        declareRange(names.type("range", PyRange.class)
                .help("The ints from start up to stop, which is left out.")
                .example("list(range(1, 10, 3))"));
        declareSlice(names.type("slice", PySlice.class)
                .help("What start:stop:step means in a subscript.")
                .example("'oak tree'[slice(0, 3)]"));
    }

    private static <T extends PySequence> void declareReading(TypeDeclaration<T> type, String sample) {
        BiFunction<T, Object, @Nullable Object> repeat =
                (self, times) -> Ints.isInt(times) ? self.repeat(Py.index(times)) : null;
        type.length(PySequence::size)
                .pyIterator(PySequence::pyIterator)
                .getItem((self, key) -> key instanceof PySlice slice
                        ? self.slice(slice)
                        : self.get((int) Py.position(key, self.size(), self instanceof PyList ? "list" : "tuple")))
                .binary(
                        Operator.ADD,
                        (self, other) -> other.getClass() == self.getClass() ? self.concat((PySequence) other) : null)
                .binary(Operator.MULTIPLY, repeat)
                .reflected(Operator.MULTIPLY, repeat);
        type.method("count(value, /)")
                .help("How many items equal value.")
                .example(sample + ".count(5)")
                .body((self, args) -> count(self, args.get(0)));
        type.method("index(value, start=None, stop=None, /)")
                .help("Where value first occurs; a ValueError if it does not.")
                .example(sample + ".index(7)")
                .body((self, args) -> indexOf(self, args.get(0), new PySlice(args.get(1), args.get(2), NONE)));
    }

    private static long count(Object iterable, Object value) {
        long count = 0;
        for (Object item : Py.iterate(iterable)) {
            count += Py.equal(item, value) ? 1 : 0;
        }
        return count;
    }

    private static int indexOf(PySequence items, Object value, PySlice within) {
        Budget budget = Budget.current();
        PyRange places = within.over(items.size());
        for (int i = (int) places.start(); i < places.stop(); i++) {
            budget.poll();
            if (Py.equal(items.get(i), value)) {
                return i;
            }
        }
        throw missing(value, items);
    }

    private static DeckleException missing(Object value, Object container) {
        return Errors.hinted(
                VALUE_ERROR, Py.brief(value) + " is not in " + Py.typeName(container), "it is " + Py.brief(container));
    }

    private static void declareChanging(TypeDeclaration<PyList> list) {
        list.setItem(SequenceTypes::assign).deleteItem(SequenceTypes::delete);
        list.inPlace(Operator.ADD, (self, other) -> {
            // As in Python, an operand that can add itself to a list, such as a tensor, is asked first.
            if (Py.typeOf(other).hook(Hook.reflected(Operator.ADD)) != null) {
                return null;
            }
            self.extend(other);
            return self;
        });
        list.inPlace(Operator.MULTIPLY, (self, times) -> {
            if (!Ints.isInt(times)) {
                return null;
            }
            self.replace(0, self.size(), self.repeat(Py.index(times)).toArray());
            return self;
        });
        String sample = "xs = [3, 1, 2]\nxs.";
        list.method("append(object, /)")
                .help("Adds an item at the end.")
                .example(sample + "append(4)\nxs")
                .action((self, args) -> self.add(args.get(0)));
        list.method("extend(iterable, /)")
                .help("Adds every item of iterable at the end.")
                .example(sample + "extend([4, 5])\nxs")
                .action((self, args) -> self.extend(args.get(0)));
        list.method("insert(index, object, /)")
                .help("Adds an item before the one at index.")
                .example(sample + "insert(0, 9)\nxs")
                .action((self, args) -> self.add(
                        (int) new PySlice(args.asLong("index"), NONE, NONE)
                                .over(self.size())
                                .start(),
                        args.get(1)));
        list.method("pop(index=-1, /)")
                .help("Removes the item at index and returns it.")
                .example(sample + "pop()")
                .body((self, args) -> {
                    if (self.isEmpty()) {
                        throw INDEX_ERROR.of("pop from empty list");
                    }
                    return self.remove((int) Py.position(args.get(0), self.size(), "pop"));
                });
        list.method("remove(value, /)")
                .help("Removes the first item that equals value.")
                .example(sample + "remove(1)\nxs")
                .action((self, args) -> self.remove(indexOf(self, args.get(0), new PySlice(NONE, NONE, NONE))));
        list.method("clear()")
                .help("Removes every item.")
                .example(sample + "clear()\nxs")
                .action((self, args) -> self.clear());
        list.method("copy()")
                .help("A new list of the same items.")
                .example(sample + "copy()")
                .body((self, args) -> Py.list(self));
        list.method("reverse()")
                .help("Reverses it in place.")
                .example(sample + "reverse()\nxs")
                .action((self, args) -> {
                    Budget.current().poll(self.size());
                    Collections.reverse(self);
                });
        list.method("sort(*, key=None, reverse=False)")
                .help("Sorts it in place; equal items keep their order.")
                .example(sample + "sort()\nxs")
                .action((self, args) -> {
                    int size = self.size();
                    Object[] sorted = Sorting.sorted(self, args);
                    if (self.size() != size) {
                        throw VALUE_ERROR.of("list modified during sort");
                    }
                    self.replace(0, size, sorted);
                });
    }

    private static void assign(PyList list, Object key, Object value) {
        if (!(key instanceof PySlice slice)) {
            list.set((int) Py.position(key, list.size(), "list assignment"), value);
            return;
        }
        Object[] items = Py.items(value).toArray();
        PyRange places = slice.over(list.size());
        if (places.step() == 1) {
            list.replace((int) places.start(), (int) Math.max(places.start(), places.stop()), items);
            return;
        } else if (places.length() != items.length) {
            throw VALUE_ERROR.of(
                    "attempt to assign sequence of size %d to extended slice of size %d",
                    items.length, places.length());
        }
        for (int i = 0; i < items.length; i++) {
            list.set((int) places.at(i), items[i]);
        }
    }

    private static void delete(PyList list, Object key) {
        if (!(key instanceof PySlice slice)) {
            list.remove((int) Py.position(key, list.size(), "list assignment"));
            return;
        }
        PyRange places = slice.over(list.size());
        if (places.step() == 1) {
            assign(list, slice, PyTuple.EMPTY);
            return;
        }
        Object[] kept = PySequence.allocate(list.size() - places.length());
        for (int i = 0, count = 0; i < list.size(); i++) {
            if (places.indexOf(i) < 0) {
                kept[count++] = list.get(i);
            }
        }
        list.replace(0, list.size(), kept);
    }

    private static void declareRange(TypeDeclaration<PyRange> range) {
        range.constructor("(start, stop=None, step=1, /)").body(args -> {
            Budget.current().charge(40);
            return args.isGiven("stop")
                    ? new PyRange(Py.index(args.get(0)), Py.index(args.get(1)), Py.index(args.get(2)))
                    : new PyRange(0, Py.index(args.get(0)), 1);
        });
        range.length(PyRange::length)
                .truth(self -> !self.isEmpty())
                .repr(PyRange::toString)
                .pyIterator(PyRange::pyIterator)
                .contains((self, item) ->
                        item instanceof Long number ? self.indexOf(number) >= 0 : Containers.search(self, item))
                .getItem((self, key) -> key instanceof PySlice slice
                        ? slice(self, slice)
                        : (Object) self.at(Py.position(key, self.length(), "range object")))
                .equality((self, other) -> other instanceof PyRange that && Py.equal(essence(self), essence(that)))
                .hash(self -> Py.hash(essence(self)));
        range.property("start")
                .help("Its first int.")
                .example("range(2, 9).start")
                .get(PyRange::start);
        range.property("stop")
                .help("The int at which it ends.")
                .example("range(2, 9).stop")
                .get(PyRange::stop);
        range.property("step")
                .help("The distance between its ints.")
                .example("range(2, 9).step")
                .get(PyRange::step);
        range.method("count(value, /)")
                .help("1 if value is in it, and otherwise 0.")
                .example("range(9).count(4)")
                .body((self, args) -> Py.contains(self, args.get(0)) ? 1 : 0);
        range.method("index(value, /)")
                .help("Where value comes in it.")
                .example("range(2, 9).index(4)")
                .body((self, args) -> {
                    long index = self.indexOf(args.asLong("value"));
                    if (index < 0) {
                        throw missing(args.get(0), self);
                    }
                    return index;
                });
    }

    /** What is the same for all ranges of the same ints. */
    private static PyTuple essence(PyRange range) {
        long length = range.length();
        return PyTuple.of(length, length == 0 ? NONE : range.start(), length <= 1 ? NONE : range.step());
    }

    private static PyRange slice(PyRange range, PySlice slice) {
        PyRange picked = slice.over(range.length());
        try {
            return new PyRange(
                    Math.addExact(range.start(), Math.multiplyExact(picked.start(), range.step())),
                    Math.addExact(range.start(), Math.multiplyExact(picked.stop(), range.step())),
                    Math.multiplyExact(range.step(), picked.step()));
        } catch (ArithmeticException e) {
            throw OVERFLOW_ERROR.of("this slice of %s has bounds that do not fit 64 bits", range);
        }
    }

    private static void declareSlice(TypeDeclaration<PySlice> slice) {
        slice.constructor("(start, stop=None, step=None, /)").body(args -> {
            Budget.current().charge(32);
            return args.isGiven("stop")
                    ? new PySlice(args.get(0), args.get(1), args.get(2))
                    : new PySlice(NONE, args.get(0), NONE);
        });
        slice.equality((self, other) -> other instanceof PySlice that
                && Py.equal(
                        PyTuple.of(self.start(), self.stop(), self.step()),
                        PyTuple.of(that.start(), that.stop(), that.step())));
        slice.property("start")
                .help("Where it starts, or None.")
                .example("slice(1, 5).start")
                .get(PySlice::start);
        slice.property("stop")
                .help("Where it ends, or None.")
                .example("slice(1, 5).stop")
                .get(PySlice::stop);
        slice.property("step")
                .help("Its stride, or None.")
                .example("slice(1, 5).step")
                .get(PySlice::step);
        slice.method("indices(length, /)")
                .help("Its start, stop and step in a sequence of this length.")
                .example("slice(-3, None).indices(10)")
                .body((self, args) -> {
                    if (args.asLong("length") < 0) {
                        throw VALUE_ERROR.of("length should not be negative");
                    }
                    PyRange picked = self.over(args.asLong("length"));
                    return PyTuple.of(picked.start(), picked.stop(), picked.step());
                });
    }
}
