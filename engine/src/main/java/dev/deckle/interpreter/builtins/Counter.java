package dev.deckle.interpreter.builtins;

import static dev.deckle.interpreter.value.None.NONE;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.number.Arithmetic;
import dev.deckle.interpreter.protocol.Comparisons;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.DictView;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import dev.deckle.syntax.Operator;
import dev.deckle.syntax.Prefix;
import java.util.List;
import java.util.function.BinaryOperator;

/** {@code collections.Counter}: a dict in which a key that is missing has the count 0. */
final class Counter extends PyDict {
    private static final Long ZERO = 0L;

    @Override
    public PyDict emptyLike() {
        return new Counter();
    }

    @Override
    public Object missing(Object key) {
        return ZERO;
    }

    @Override
    public PyTuple reprArguments() {
        boolean sortable = values().stream().allMatch(Arithmetic::isNumber);
        return isEmpty() ? PyTuple.EMPTY : PyTuple.of(DictType.updated(new PyDict(), sortable ? mostCommon() : this));
    }

    static void declare(Names names) {
        String sample = CollectionsModule.IMPORT + "c = collections.Counter('banana')\nc";
        var type = names.type("collections.Counter", Counter.class)
                .help("How often each item occurs.")
                .example(sample);
        type.constructor("(iterable=None, /, **kwargs)").body(args -> new Counter().count(Operator.ADD, args));
        type.deleteItem(PyDict::remove);
        declareOperators(type);
        type.method("update(iterable=None, /, **kwargs)")
                .help("Counts more items, or adds the counts in a dict.")
                .example(sample + ".update('an')\nc")
                .action((self, args) -> self.count(Operator.ADD, args));
        type.method("subtract(iterable=None, /, **kwargs)")
                .help("As update, but takes the counts away.")
                .example(sample + ".subtract('an')\nc")
                .action((self, args) -> self.count(Operator.SUBTRACT, args));
        type.method("most_common(n=None)")
                .help("The n commonest items with their counts, or all of them.")
                .example(sample + ".most_common(2)")
                .body((self, args) -> args.isNone("n")
                        ? self.mostCommon()
                        : self.mostCommon().slice(new PySlice(NONE, Math.max(0, args.asLong("n")), NONE)));
        type.method("total()")
                .help("The sum of the counts.")
                .example(sample + ".total()")
                .body((self, args) -> Aggregates.fold(Operator.ADD, ZERO, new DictView(self, DictView.Part.VALUES)));
        type.method("elements()")
                .help("Each item, as many times as its count.")
                .example(sample + ".elements()")
                .body((self, args) -> Itertools.chain(
                        self.pyIterator("map", false, (item, count) -> Itertools.repeat(item, Py.index(count)))));
    }

    private static void declareOperators(TypeDeclaration<Counter> type) {
        declareCombination(type, Operator.ADD, (a, b) -> Py.binary(Operator.ADD, a, b));
        declareCombination(type, Operator.SUBTRACT, (a, b) -> Py.binary(Operator.SUBTRACT, a, b));
        declareCombination(type, Operator.AND, (a, b) -> Comparisons.less(a, b) ? a : b);
        declareCombination(type, Operator.OR, (a, b) -> Comparisons.less(a, b) ? b : a);
        type.unary(Prefix.PLUS, self -> Py.binary(Operator.ADD, self, new Counter()));
        type.unary(Prefix.NEGATE, self -> Py.binary(Operator.SUBTRACT, new Counter(), self));
        type.equality((self, other) -> other instanceof Counter that
                ? self.everywhere(Operator.EQUAL, that)
                : other instanceof PyDict plain && DictType.equal(self, plain));
        type.binary(
                Operator.LESS_EQUAL,
                (self, other) -> other instanceof Counter that ? self.everywhere(Operator.LESS_EQUAL, that) : null);
        type.binary(
                Operator.LESS,
                (self, other) -> other instanceof Counter that
                        ? self.everywhere(Operator.LESS_EQUAL, that) && !Py.equal(self, that)
                        : null);
    }

    private static void declareCombination(
            TypeDeclaration<Counter> type, Operator operator, BinaryOperator<Object> combine) {
        type.binary(
                operator,
                (self, other) -> other instanceof Counter that
                        ? self.combined(that, combine)
                        : operator == Operator.OR && other instanceof PyDict plain
                                ? DictType.merged(self, plain)
                                : null);
        type.inPlace(operator, (self, other) -> {
            if (!(other instanceof PyDict that)) {
                return null;
            }
            Counter result = self.combined(that, combine);
            self.clear();
            self.putAll(result);
            return self;
        });
    }

    /** Keeps only the counts that come out above zero. */
    private Counter combined(PyDict other, BinaryOperator<Object> combine) {
        Counter result = new Counter();
        for (Object key : Py.iterate(DictType.merged(this, other))) {
            Object count = combine.apply(getOrDefault(key, ZERO), other.getOrDefault(key, ZERO));
            if (Comparisons.less(ZERO, count)) {
                result.put(key, count);
            }
        }
        return result;
    }

    private boolean everywhere(Operator comparison, Counter other) {
        return Budget.deeper(() -> Iterables.all(
                Py.iterate(DictType.merged(this, other)),
                key -> Py.truth(Py.binary(comparison, getOrDefault(key, ZERO), other.getOrDefault(key, ZERO)))));
    }

    @CanIgnoreReturnValue
    private Counter count(Operator direction, Arguments args) {
        try (Budget.Hold ignored = Budget.current().hold(this)) {
            for (Object source : List.of(args.get(0), args.keywords())) {
                if (source instanceof PyDict counts) {
                    boolean copying = isEmpty() && direction == Operator.ADD;
                    counts.forEach((key, count) ->
                            put(key, copying ? count : Py.binary(direction, getOrDefault(key, ZERO), count)));
                } else if (source != NONE) {
                    Py.iterate(source).forEach(key -> put(key, Py.binary(direction, getOrDefault(key, ZERO), 1L)));
                }
            }
        }
        return this;
    }

    private PyList mostCommon() {
        return PyList.wrap(
                Sorting.sorted(new DictView(this, DictView.Part.ITEMS), pair -> ((PyTuple) pair).get(1), true));
    }
}
