package dev.deckle.interpreter.builtins;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.eval.PyFunction;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.text.TextBuilder;
import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.interpreter.value.PyTuple;
import java.util.List;

/** The {@code functools} module. */
final class Functools {
    private Functools() {}

    /** A function with some of its arguments given. */
    private static final class Partial implements PyCallable {
        private final Object function;
        private final PyTuple positional;
        private final PyDict named;

        Partial(Object function, PyTuple positional, PyDict named) {
            this.function = function;
            this.positional = positional;
            this.named = named;
        }

        @Override
        public String name() {
            return "partial";
        }

        @Override
        public Object call(Object[] arguments, String[] keywords) {
            return Py.function(name(), (more, moreNamed) -> {
                        PyDict all = PyDict.from(named);
                        all.putAll(moreNamed);
                        if (!all.keySet().stream().allMatch(String.class::isInstance)) {
                            throw TYPE_ERROR.of("keywords must be strings");
                        }
                        return Py.call(function, positional.concat(more), all);
                    })
                    .call(arguments, keywords);
        }

        @Override
        public String toString() {
            TextBuilder text = new TextBuilder().append("functools.partial(").append(Py.repr(function));
            positional.forEach(value -> text.append(", ").append(Py.repr(value)));
            named.forEach((key, value) -> text.append(", " + Py.str(key) + "=").append(Py.repr(value)));
            return text.append(")").toString();
        }
    }

    static void declare(Names names) {
        names.module("functools").importedAs("functools").help("Functions that work on functions.");
        names.refuseAll(
                "functools has only partial, reduce and wraps here",
                "functools.cache",
                "functools.cached_property",
                "functools.cmp_to_key",
                "functools.lru_cache",
                "functools.partialmethod",
                "functools.singledispatch",
                "functools.singledispatchmethod",
                "functools.total_ordering",
                "functools.update_wrapper");
        String imported = "import functools\n";
        var partial = names.type("functools.partial", Partial.class)
                .repr(Partial::toString)
                .hash(self -> 0)
                .help("A function with some of its arguments given already.")
                .example(imported + "functools.partial(max, 0)(-3)");
        partial.constructor("(func, /, *args, **keywords)")
                .body(args -> new Partial(args.asCallable("func"), args.rest(), args.keywords()));
        String sample = imported + "functools.partial(round, 2.55, ndigits=1).";
        partial.property("func")
                .help("The function that it calls.")
                .example(sample + "func")
                .get(self -> self.function);
        partial.property("args")
                .help("The positional arguments that it gives first.")
                .example(sample + "args")
                .get(self -> self.positional);
        partial.property("keywords")
                .help("The keyword arguments that it gives.")
                .example(sample + "keywords")
                .get(self -> self.named);

        names.function("functools.reduce(function, iterable, initial=None, /)")
                .help("Combines the items from the left, two at a time.")
                .example(imported + "functools.reduce(lambda a, b: a * b, [2, 3, 4])")
                .body(Functools::reduce);
        names.function("functools.wraps(wrapped)")
                .help("A decorator that gives a function the name and docstring of wrapped.")
                .example(imported + "functools.wraps(len)(lambda x: 0).__name__")
                .body(args -> new Partial(
                        Py.function("wraps", (pair, named) -> copyName(pair)), PyTuple.of(args.get(0)), new PyDict()));
    }

    private static Object reduce(Arguments args) {
        PyIterator items = Py.iterator(args.get(1));
        Object start = args.isGiven("initial") ? args.get(2) : items.next();
        if (start == null) {
            throw TYPE_ERROR.of("reduce() of empty iterable with no initial value");
        }
        return Aggregates.fold(start, items, (total, item) -> Py.call(args.get(0), total, item));
    }

    private static Object copyName(PyTuple wrappedAndWrapper) {
        if (wrappedAndWrapper.size() != 2) {
            throw TYPE_ERROR.of("what wraps() returns takes one function");
        }
        if (wrappedAndWrapper.get(1) instanceof PyFunction wrapper) {
            for (String name : List.of("__name__", "__doc__")) {
                Object value = Py.findAttribute(wrappedAndWrapper.get(0), name);
                if (value != null) {
                    wrapper.setAttribute(name, value);
                }
            }
            wrapper.setAttribute("__wrapped__", wrappedAndWrapper.get(0));
        }
        return wrappedAndWrapper.get(1);
    }
}
