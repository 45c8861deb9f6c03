package dev.deckle.interpreter.builtins;

import static dev.deckle.interpreter.value.None.NONE;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.DictView;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyTuple;

/** The {@code collections} module. */
public final class CollectionsModule {
    static final String IMPORT = "import collections\n";

    private CollectionsModule() {}

    private static final class OrderedDict extends PyDict {
        @Override
        public PyDict emptyLike() {
            return new OrderedDict();
        }

        @Override
        public PyTuple reprArguments() {
            return isEmpty() ? PyTuple.EMPTY : PyTuple.of(Py.list(new DictView(this, DictView.Part.ITEMS)));
        }
    }

    private static final class DefaultDict extends PyDict {
        private final Object factory;

        DefaultDict(Object factory) {
            this.factory = factory;
        }

        @Override
        public PyDict emptyLike() {
            return new DefaultDict(factory);
        }

        @Override
        public Object missing(Object key) {
            Object value = factory == NONE ? super.missing(key) : Py.call(factory);
            put(key, value);
            return value;
        }

        @Override
        public PyTuple reprArguments() {
            return PyTuple.pair(factory, PyDict.from(this));
        }
    }

    static void declare(Names names) {
        names.module("collections").importedAs("collections").help("More kinds of dict and tuple.");
        names.refuseAll(
                "collections has only Counter, OrderedDict, defaultdict and namedtuple here",
                "collections.abc",
                "collections.ChainMap",
                "collections.deque",
                "collections.UserDict",
                "collections.UserList",
                "collections.UserString");
        Counter.declare(names);
        NamedTuples.declare(names);
        declareOrdered(names.type("collections.OrderedDict", OrderedDict.class)
                .help("A dict whose order can be changed, and counts in ==.")
                .example(IMPORT + "collections.OrderedDict(a=1)"));

        String sample = IMPORT + "collections.defaultdict(list)";
        var defaulting = names.type("collections.defaultdict", DefaultDict.class)
                .help("A dict that calls default_factory for the value of a key that it lacks.")
                .example(sample + "['new']");
        defaulting
                .constructor("(default_factory=None, source=(), /, **kwargs)")
                .body(args ->
                        filled(new DefaultDict(args.get(0) == NONE ? NONE : args.asCallable("default_factory")), args));
        defaulting
                .property("default_factory")
                .help("What makes its new values.")
                .example(sample + ".default_factory")
                .get(self -> self.factory);
    }

    private static PyDict filled(PyDict empty, Arguments args) {
        return DictType.updated(DictType.updated(empty, args.get("source")), args.keywords());
    }

    public static boolean isOrderedDict(Object value) {
        return value instanceof OrderedDict;
    }

    private static void declareOrdered(TypeDeclaration<OrderedDict> type) {
        String sample = IMPORT + "d = collections.OrderedDict(a=1, b=2)\nd.";
        type.constructor("(source=(), /, **kwargs)").body(args -> filled(new OrderedDict(), args));
        type.equality((self, other) -> other instanceof PyDict that
                && DictType.equal(self, that)
                && (!(other instanceof OrderedDict) || Py.equal(Py.list(self), Py.list(other))));
        type.method("popitem(last=True)")
                .help("Removes the last key, or the first, and returns it with its value.")
                .example(sample + "popitem(last=False)")
                .body((self, args) -> DictType.popItem(self, args.asBoolean("last")));
        type.method("move_to_end(key, last=True)")
                .help("Makes key the last, or the first.")
                .example(sample + "move_to_end('a')\nd")
                .action((self, args) -> {
                    boolean last = args.asBoolean("last");
                    Object value = DictType.removed(self, args.get(0));
                    PyDict after = new PyDict();
                    if (!last) {
                        after.putAll(self);
                        self.clear();
                    }
                    self.put(args.get(0), value);
                    self.putAll(after);
                });
        type.staticMethod("fromkeys(iterable, value=None)")
                .help("An OrderedDict in which each key has the same value.")
                .example(sample + "fromkeys('ab')")
                .body(args -> DictType.fromKeys(new OrderedDict(), args));
    }
}
