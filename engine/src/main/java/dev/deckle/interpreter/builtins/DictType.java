package dev.deckle.interpreter.builtins;

import static dev.deckle.runtime.ErrorKind.KEY_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.base.Ascii;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.DictView;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import dev.deckle.syntax.Operator;
import java.util.List;
import java.util.Objects;

/** {@code dict} and its views. */
final class DictType {
    private DictType() {}

    static void declare(Names names) {
        var dict = names.type("dict", PyDict.class)
                .help("Values by key, in the order that the keys were added.")
                .example("dict(a=1, b=2)");
        dict.constructor("(source=(), /, **kwargs)")
                .body(args -> updated(updated(new PyDict(), args.get(0)), args.keywords()));
        dict.length(PyDict::size)
                .pyIterator(self -> new DictView(self, DictView.Part.KEYS).pyIterator(false))
                .contains(PyDict::containsKey)
                .getItem(Py::getItem)
                .deleteItem(DictType::removed)
                .equality((self, other) -> other instanceof PyDict that && equal(self, that))
                .binary(Operator.OR, (self, other) -> other instanceof PyDict that ? merged(self, that) : null)
                .inPlace(Operator.OR, DictType::updated);
        declareMethods(dict);
        for (DictView.Part part : DictView.Part.values()) {
            String name = Ascii.toLowerCase(part.name());
            dict.method(name + "()")
                    .help("A live view of its " + name + ".")
                    .example("list({'a': 1}." + name + "())")
                    .body((self, args) -> new DictView(self, part));
            declareView(names.type("dict_" + name, DictView.class).hidden().when(view -> view.part() == part), part);
        }
    }

    private static void declareMethods(TypeDeclaration<PyDict> dict) {
        String sample = "d = {'a': 1}\nd.";
        dict.method("get(key, default=None, /)")
                .help("The value of key, or default if it has none.")
                .example(sample + "get('b', 0)")
                .body((self, args) -> Objects.requireNonNullElse(self.get(args.get(0)), args.get(1)));
        dict.method("setdefault(key, default=None, /)")
                .help("The value of key, which becomes default if it has none.")
                .example(sample + "setdefault('b', [])")
                .body((self, args) -> self.computeIfAbsent(args.get(0), key -> args.get(1)));
        dict.method("pop(key, default=None, /)")
                .help("Removes key and returns its value, or default if that is given and key is missing.")
                .example(sample + "pop('a')")
                .body((self, args) -> args.isGiven("default")
                        ? Objects.requireNonNullElse(self.remove(args.get(0)), args.get(1))
                        : removed(self, args.get(0)));
        dict.method("popitem()")
                .help("Removes the newest key and returns it with its value.")
                .example(sample + "popitem()")
                .body((self, args) -> popItem(self, true));
        dict.method("update(source=(), /, **kwargs)")
                .help("Adds the entries of a dict, or of pairs.")
                .example(sample + "update(b=2)\nd")
                .action((self, args) -> updated(updated(self, args.get(0)), args.keywords()));
        dict.method("copy()")
                .help("A new dict of the same entries.")
                .example(sample + "copy()")
                .body((self, args) -> updated(self.emptyLike(), self));
        dict.method("clear()")
                .help("Removes every entry.")
                .example(sample + "clear()\nd")
                .action((self, args) -> self.clear());
        dict.staticMethod("fromkeys(iterable, value=None, /)")
                .help("A dict in which each key has the same value.")
                .example("dict.fromkeys('ab', 0)")
                .body(args -> fromKeys(new PyDict(), args));
    }

    static PyDict fromKeys(PyDict empty, Arguments args) {
        try (Budget.Hold ignored = Budget.current().hold(empty)) {
            Py.iterate(args.get(0)).forEach(key -> empty.put(key, args.get(1)));
        }
        return empty;
    }

    static PyTuple popItem(PyDict dict, boolean newest) {
        Object key = new DictView(dict, DictView.Part.KEYS).pyIterator(newest).next();
        if (key == null) {
            throw Errors.hinted(KEY_ERROR, "popitem(): dictionary is empty", "");
        }
        return PyTuple.pair(key, removed(dict, key));
    }

    /** {@code left | right}, which keeps the kind of either unless that is Counter, where it means something else. */
    static PyDict merged(PyDict left, PyDict right) {
        PyDict model = left.getClass() == PyDict.class || left instanceof Counter ? right : left;
        return updated(updated(model instanceof Counter ? new PyDict() : model.emptyLike(), left), right);
    }

    @CanIgnoreReturnValue
    static Object removed(PyDict dict, Object key) {
        Object value = dict.remove(key);
        if (value == null) {
            throw Errors.missingKey(key, dict);
        }
        return value;
    }

    @CanIgnoreReturnValue
    static PyDict updated(PyDict dict, Object source) {
        try (Budget.Hold ignored = Budget.current().hold(dict)) {
            if (source instanceof PyDict other) {
                dict.putAll(other);
                return dict;
            }
            for (Object item : Py.iterate(source)) {
                List<Object> pair = Py.items(item);
                if (pair.size() != 2) {
                    throw VALUE_ERROR.of(
                            "a dict is made of (key, value) pairs, but %s has length %d", Py.brief(item), pair.size());
                }
                dict.put(pair.get(0), pair.get(1));
            }
            return dict;
        }
    }

    static boolean equal(PyDict left, PyDict right) {
        return left.size() == right.size()
                && Budget.deeper(() ->
                        left.entrySet().stream().allMatch(entry -> hasEntry(right, entry.getKey(), entry.getValue())));
    }

    private static boolean hasEntry(PyDict dict, Object key, Object value) {
        Object found = dict.get(key);
        return found != null && Py.equal(value, found);
    }

    private static void declareView(TypeDeclaration<DictView> view, DictView.Part part) {
        view.length(self -> self.dict().size()).pyIterator(self -> self.pyIterator(false));
        if (part == DictView.Part.VALUES) {
            view.equality((self, other) -> false).hash(self -> 0);
            return;
        }
        view.contains((self, item) -> part == DictView.Part.KEYS
                ? self.dict().containsKey(item)
                : item instanceof PyTuple pair && pair.size() == 2 && hasEntry(self.dict(), pair.get(0), pair.get(1)));
        SetTypes.declareOperators(view, Py::isIterable);
    }
}
