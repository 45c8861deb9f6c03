package dev.deckle.interpreter.builtins;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.collect.Iterables;
import com.google.common.math.LongMath;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.protocol.Conversions;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import dev.deckle.syntax.Operator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code itertools} module. An iterator's state is in the arrays that its step captures, where a kernel sees it. */
final class Itertools {
    private final Names names;

    private Itertools(Names names) {
        this.names = names;
    }

    static void declare(Names names) {
        names.module("itertools").importedAs("itertools").help("Lazy iterators, made of other iterables.");
        names.function("itertools.tee(iterable, n=2, /)")
                .help("Several iterators over the same items, each at its own pace.")
                .example("import itertools\n[list(copy) for copy in itertools.tee(iter('ab'))]")
                .body(Itertools::tee);
        Itertools module = new Itertools(names);
        module.declareEndless();
        module.declareSelecting();
        module.declareJoining();
        module.declareCombinatoric();
    }

    /** The example shows the first few items for the arguments {@code sample}. */
    private void function(String signature, String help, String sample, Function<Arguments, PyIterator> make) {
        String call = "itertools." + signature.substring(0, signature.indexOf('(')) + "(" + sample + ")";
        names.function("itertools." + signature)
                .help(help)
                .example("import itertools\nlist(itertools.islice(" + call + ", 6))")
                .body(make);
    }

    private void declareEndless() {
        function("count(start=0, step=1)", "start, start + step and so on without end.", "10, 2", args -> {
            Object[] next = {args.get("start", Conversions::real)};
            Object step = args.get("step", Conversions::real);
            return PyIterator.of("count", () -> {
                Object item = next[0];
                next[0] = Py.binary(Operator.ADD, item, step);
                return item;
            });
        });
        function("cycle(iterable, /)", "The items, again and again.", "'ab'", args -> {
            PyIterator[] source = {Py.iterator(args.get(0))};
            PyList saved = new PyList();
            boolean[] repeating = {false};
            return PyIterator.of("cycle", () -> {
                Object item = source[0].next();
                if (item == null) {
                    repeating[0] = true;
                    source[0] = saved.pyIterator();
                    return source[0].next();
                } else if (!repeating[0]) {
                    saved.add(item);
                }
                return item;
            });
        });
        function(
                "repeat(object, times=None)",
                "One value, so many times or without end.",
                "0, 3",
                args -> repeat(args.get(0), args.isGiven("times") ? args.asLong("times") : Long.MAX_VALUE));
    }

    private static PyTuple tee(Arguments args) {
        long count = args.asLong("n");
        if (count < 0) {
            throw VALUE_ERROR.of("n must be >= 0");
        }
        Budget.current().charge(LongMath.saturatedMultiply(count, 4L * Link.BYTES));
        PyIterator source = Py.iterator(args.get(0));
        Link first = new Link();
        PyList copies = new PyList();
        try (Budget.Hold ignored = Budget.current().hold(copies)) {
            while (copies.size() < count) {
                Link[] at = {first};
                copies.add(PyIterator.of("_tee", () -> {
                    Link link = at[0];
                    if (link.next == null) {
                        link.item = source.next();
                        if (link.item == null) {
                            return null;
                        }
                        Budget.current().charge(Link.BYTES);
                        link.next = new Link();
                    }
                    at[0] = link.next;
                    return link.item;
                }));
            }
            return PyTuple.from(copies);
        }
    }

    /** One item of a tee, which lives for as long as some copy has yet to pass it. */
    private static final class Link {
        static final int BYTES = 24;

        @Nullable
        Object item;

        @Nullable
        Link next;
    }

    static PyIterator repeat(Object item, long times) {
        return PyIterator.indexed("repeat", times, index -> item);
    }

    private void declareSelecting() {
        function(
                "islice(iterable, start, stop=None, step=None, /)",
                "The items that a slice would pick; one number is where to stop.",
                "'abcdef', 1, 5, 2",
                args -> args.isGiven("stop")
                        ? slice(
                                Py.iterator(args.get(0)),
                                bound(args, "start", 0),
                                bound(args, "stop", Long.MAX_VALUE),
                                bound(args, "step", 1))
                        : slice(Py.iterator(args.get(0)), 0, bound(args, "start", Long.MAX_VALUE), 1));
        function(
                "filterfalse(function, iterable, /)",
                "The items for which function is false.",
                "None, [0, 1, '']",
                args -> Iteration.filter("filterfalse", args.get(0), Py.iterator(args.get(1)), false));
        function(
                "takewhile(predicate, iterable, /)",
                "The items until predicate is false of one.",
                "bool, [2, 0, 1]",
                args -> {
                    PyIterator source = Py.iterator(args.get(1));
                    boolean[] taking = {true};
                    return PyIterator.of("takewhile", () -> {
                        Object item = taking[0] ? source.next() : null;
                        taking[0] = item != null && Py.truth(Py.call(args.get(0), item));
                        return taking[0] ? item : null;
                    });
                });
        function(
                "dropwhile(predicate, iterable, /)",
                "The items from the first that predicate is false of.",
                "bool, [2, 0, 1]",
                args -> {
                    PyIterator source = Py.iterator(args.get(1));
                    boolean[] dropping = {true};
                    return PyIterator.of("dropwhile", () -> {
                        Object found = Iterables.find(
                                Py.iterate(source),
                                item -> !dropping[0] || !Py.truth(Py.call(args.get(0), item)),
                                null);
                        dropping[0] = false;
                        return found;
                    });
                });
        function("compress(data, selectors)", "The items whose selectors are true.", "'abc', [1, 0, 1]", args -> {
            PyIterator source = Py.iterator(args.get(0));
            PyIterator selectors = Py.iterator(args.get(1));
            return PyIterator.of("compress", () -> {
                for (Object item : Py.iterate(source)) {
                    Object selector = selectors.next();
                    if (selector == null || Py.truth(selector)) {
                        return selector == null ? null : item;
                    }
                }
                return null;
            });
        });
    }

    private static long bound(Arguments args, String name, long ifNone) {
        long bound = args.isNone(name) ? ifNone : Py.isIndex(args.get(name)) ? args.asLong(name) : -1;
        if (bound < (name.equals("step") ? 1 : 0)) {
            throw VALUE_ERROR.of(
                    "islice() takes None or an int that is not negative, and a step above 0; not %s",
                    Py.brief(args.get(name)));
        }
        return bound;
    }

    private static PyIterator slice(PyIterator source, long start, long stop, long step) {
        long[] taken = {0};
        long[] wanted = {start};
        return PyIterator.of("islice", () -> {
            while (taken[0] < wanted[0] && source.next() != null) {
                Budget.current().poll();
                taken[0]++;
            }
            if (taken[0] < wanted[0] || taken[0] >= stop) {
                return null;
            }
            wanted[0] += Math.min(step, stop - taken[0]++);
            return source.next();
        });
    }

    private void declareJoining() {
        var chain = names.type("itertools.chain", PyIterator.class)
                .when(self -> self.name().equals("chain"))
                .help("The items of each iterable in turn.")
                .example("import itertools\nlist(itertools.chain([1], 'ab'))");
        chain.constructor("(*iterables)").body(args -> chain(args.rest().pyIterator()));
        chain.staticMethod("from_iterable(iterable, /)")
                .help("The items of each item in turn.")
                .example("import itertools\nlist(itertools.chain.from_iterable([[1, 2], [], [3]]))")
                .body(args -> chain(Py.iterator(args.get(0))));
        function(
                "zip_longest(*iterables, fillvalue=None)",
                "As zip, until the last one ends.",
                "'ab', [1]",
                args -> zipLongest(Iteration.iterators(args.rest()), args.get("fillvalue")));
        function(
                "starmap(function, iterable, /)",
                "What function makes of each tuple of arguments.",
                "pow, [(2, 3)]",
                args -> {
                    PyIterator source = Py.iterator(args.get(1));
                    return PyIterator.of("starmap", () -> {
                        Object item = source.next();
                        return item == null
                                ? null
                                : Py.call(args.get(0), Py.items(item).toArray());
                    });
                });
        function(
                "accumulate(iterable, func=None, *, initial=None)",
                "The running totals.",
                "[2, 0, 3], initial=0",
                Itertools::accumulate);
        function("pairwise(iterable, /)", "Each item with the next.", "[0, 2, 5]", args -> {
            PyIterator source = Py.iterator(args.get(0));
            @Nullable Object[] latest = {null};
            return PyIterator.of("pairwise", () -> {
                Object first = latest[0] == null ? source.next() : latest[0];
                Object second = first == null ? null : source.next();
                latest[0] = second;
                return first == null || second == null ? null : PyTuple.pair(first, second);
            });
        });
        function(
                "groupby(iterable, key=None)",
                "Each run of items with equal keys, as the key and an iterator.",
                "'aab'",
                args -> new Groups(Py.iterator(args.get(0)), args.get(1)));
    }

    static PyIterator chain(PyIterator iterables) {
        PyIterator[] current = {PyTuple.EMPTY.pyIterator()};
        return PyIterator.of("chain", () -> {
            Object item = current[0].next();
            for (Object iterable; item == null && (iterable = iterables.next()) != null; item = current[0].next()) {
                current[0] = Py.iterator(iterable);
            }
            return item;
        });
    }

    private static PyIterator zipLongest(PyIterator[] sources, Object fill) {
        return PyIterator.of("zip_longest", () -> {
            Object[] items = PySequence.allocate(sources.length);
            boolean any = false;
            for (int i = 0; i < items.length; i++) {
                Object item = sources[i].next();
                any |= item != null;
                items[i] = item == null ? fill : item;
            }
            return any ? PyTuple.wrap(items) : null;
        });
    }

    private static PyIterator accumulate(Arguments args) {
        Object function = args.get("func");
        PyIterator items = Py.iterator(args.get(0));
        PyIterator source = args.isNone("initial")
                ? items
                : chain(PyTuple.pair(PyTuple.of(args.get("initial")), items).pyIterator());
        @Nullable Object[] total = {null};
        return PyIterator.of("accumulate", () -> {
            Object item = source.next();
            Object before = total[0];
            total[0] = item == null || before == null
                    ? item
                    : function == NONE ? Py.binary(Operator.ADD, before, item) : Py.call(function, before, item);
            return total[0];
        });
    }

    /** Only the latest group has items to give, since they all draw on one iterator. */
    private static final class Groups extends PyIterator {
        private final PyIterator source;
        private final Object function;
        private @Nullable Object ahead;
        private Object aheadKey = NONE;
        private Object groupKey = NONE;
        private long groups;

        Groups(PyIterator source, Object function) {
            super("groupby");
            this.source = source;
            this.function = function;
        }

        private boolean hasMore() {
            if (ahead == null) {
                Object item = Budget.<@Nullable Object>deeper(source::next);
                ahead = item;
                aheadKey = item == null ? NONE : function == NONE ? item : Py.call(function, item);
            }
            return ahead != null;
        }

        private @Nullable Object take(long group) {
            Object item = group == groups && hasMore() && Py.equal(groupKey, aheadKey) ? ahead : null;
            ahead = item == null ? ahead : null;
            return item;
        }

        @Override
        public @Nullable Object next() {
            while (groups > 0 && take(groups) != null) {
                Budget.current().poll();
            }
            long group = ++groups;
            if (!hasMore()) {
                return null;
            }
            groupKey = aheadKey;
            return PyTuple.pair(groupKey, PyIterator.of("_grouper", () -> take(group)));
        }
    }

    private void declareCombinatoric() {
        function("product(*iterables, repeat=1)", "Every way to take one item of each.", "'ab', [0, 1]", args -> {
            List<Object> pools =
                    PyList.from(args.rest().stream().map(Py::list).toList()).repeat(count(args, "repeat"));
            return Choices.product(pools);
        });
        function("permutations(iterable, r=None)", "Every ordering of r of the items.", "'abc', 2", args -> {
            PyList pool = Py.list(args.get(0));
            return Choices.permutations(pool, args.isNone("r") ? pool.size() : count(args, "r"));
        });
        function(
                "combinations(iterable, r)",
                "Every choice of r of the items.",
                "'abc', 2",
                args -> Choices.combinations(Py.list(args.get(0)), count(args, "r"), false));
        function(
                "combinations_with_replacement(iterable, r)",
                "Every choice of r of the items, where one may be taken again.",
                "'ab', 2",
                args -> Choices.combinations(Py.list(args.get(0)), count(args, "r"), true));
    }

    private static int count(Arguments args, String name) {
        if (args.asInt(name) < 0) {
            throw VALUE_ERROR.of("%s must be non-negative", name);
        }
        return args.asInt(name);
    }
}
