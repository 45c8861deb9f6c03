package dev.deckle.interpreter.builtins;

import static dev.deckle.runtime.ErrorKind.KEY_ERROR;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.DictView;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PySet;
import dev.deckle.runtime.Budget;
import dev.deckle.syntax.Operator;
import java.util.List;
import java.util.function.Predicate;

/** {@code set} and {@code frozenset}, and the set operators that a dict's keys and items share. */
final class SetTypes {
    /** The ways to combine sets. */
    private enum Algebra {
        UNION(Operator.OR, "union", "update", "in any of them"),
        INTERSECTION(Operator.AND, "intersection", "intersection_update", "in all of them"),
        DIFFERENCE(Operator.SUBTRACT, "difference", "difference_update", "in none of the others"),
        SYMMETRIC_DIFFERENCE(
                Operator.XOR, "symmetric_difference", "symmetric_difference_update", "in just one of the two");

        private final Operator operator;
        private final String method;
        private final String inPlaceMethod;
        private final String meaning;

        Algebra(Operator operator, String method, String inPlaceMethod, String meaning) {
            this.operator = operator;
            this.method = method;
            this.inPlaceMethod = inPlaceMethod;
            this.meaning = meaning;
        }

        PySet of(Object left, Object right) {
            PySet own = asSet(left);
            if (this == UNION || this == SYMMETRIC_DIFFERENCE) {
                PySet result = PySet.of(this == UNION ? own : right, own.isFrozen());
                return change(result, this == UNION ? right : own);
            }
            // Walking the operand that CPython walks gives the result its order.
            PySet other = asSet(right);
            if (this == DIFFERENCE && own.size() / 4 > other.size()) {
                return change(PySet.of(own, own.isFrozen()), other);
            }
            boolean walkOwn = this == DIFFERENCE || other.size() > own.size();
            PySet result = new PySet(own.isFrozen());
            for (Object item : Py.iterate(walkOwn ? own : other)) {
                if ((walkOwn ? other : own).contains(item) == (this == INTERSECTION)) {
                    result.add(item);
                }
            }
            return result;
        }

        @CanIgnoreReturnValue
        PySet change(PySet set, Object other) {
            if (this == UNION) {
                set.addAll(other);
            } else if (this == INTERSECTION) {
                PySet common = of(set, other);
                set.clear();
                set.addAll(common);
            } else {
                for (Object item : Py.iterate(Py.items(this == DIFFERENCE ? other : asSet(other)))) {
                    if (!set.remove(item) && this == SYMMETRIC_DIFFERENCE) {
                        set.add(item);
                    }
                }
            }
            return set;
        }

        String parameters() {
            return this == SYMMETRIC_DIFFERENCE ? "(other, /)" : "(*others)";
        }

        List<Object> operands(Arguments args) {
            return this == SYMMETRIC_DIFFERENCE ? List.of(args.get(0)) : args.rest();
        }
    }

    private SetTypes() {}

    static void declare(Names names) {
        var set = names.type("set", PySet.class)
                .when(self -> !self.isFrozen())
                .help("Distinct values, in no promised order.")
                .example("set([1, 2, 1])");
        declareReading(set, false);
        declareChanging(set);
        var frozen = names.type("frozenset", PySet.class)
                .when(PySet::isFrozen)
                .hash(SetTypes::hash)
                .help("A set that cannot be changed, and so can be a key.")
                .example("frozenset([1, 2])");
        declareReading(frozen, true);
    }

    private static PySet asSet(Object iterable) {
        return iterable instanceof PySet set ? set : PySet.of(iterable, false);
    }

    /** The operators, whose other operand may be whatever {@code accepts} says; only sets and views compare. */
    static <T> void declareOperators(TypeDeclaration<T> type, Predicate<Object> accepts) {
        for (Algebra algebra : Algebra.values()) {
            type.operator(
                    algebra.operator,
                    (left, right) -> accepts.test(left) && accepts.test(right)
                            ? algebra.of(right instanceof DictView ? PySet.of(left, false) : left, right)
                            : null);
        }
        for (Operator operator : Operator.ORDERINGS) {
            type.binary(operator, (self, other) -> isSetLike(other) ? compare(operator, self, other) : null);
        }
        type.method("isdisjoint(other, /)")
                .help("Whether they have no item in common.")
                .example("{1, 2}.isdisjoint([3])")
                .body((self, args) -> Algebra.INTERSECTION.of(self, args.get(0)).size() == 0);
    }

    private static boolean isSetLike(Object value) {
        return value instanceof PySet || (value instanceof DictView view && view.part() != DictView.Part.VALUES);
    }

    private static boolean compare(Operator operator, Object left, Object right) {
        int order = Long.compare(Py.length(left), Py.length(right));
        if (operator == Operator.NOT_EQUAL) {
            return !compare(Operator.EQUAL, left, right);
        }
        return operator.holds(order) && (order > 0 ? containsAll(left, right) : containsAll(right, left));
    }

    private static boolean containsAll(Object whole, Object part) {
        return Budget.deeper(() -> Iterables.all(Py.iterate(part), item -> Py.contains(whole, item)));
    }

    private static long hash(PySet set) {
        long hash = set.size();
        for (Object item : Py.iterate(set)) {
            hash += Long.rotateLeft(Py.hash(item) * 0x9E3779B97F4A7C15L, 29) * 0xC2B2AE3D27D4EB4FL;
        }
        return hash;
    }

    /** A set may be looked for, as the frozenset that equals it. */
    private static Object key(Object item) {
        return item instanceof PySet set && !set.isFrozen() ? PySet.of(set, true) : item;
    }

    private static void declareReading(TypeDeclaration<PySet> type, boolean frozen) {
        String sample = frozen ? "frozenset([1, 2])." : "{1, 2}.";
        type.constructor("(iterable=(), /)").body(args -> PySet.of(args.get(0), frozen));
        type.length(PySet::size).pyIterator(PySet::pyIterator).contains((self, item) -> self.contains(key(item)));
        declareOperators(type, PySet.class::isInstance);
        for (Algebra algebra : Algebra.values()) {
            type.method(algebra.method + algebra.parameters())
                    .help("A new set of the items that are " + algebra.meaning + ".")
                    .example(sample + algebra.method + "([2, 3])")
                    .body((self, args) -> {
                        List<Object> operands = algebra.operands(args);
                        PySet result = operands.isEmpty() ? PySet.of(self, frozen) : self;
                        for (Object other : operands) {
                            result = algebra.of(result, other);
                        }
                        return result;
                    });
        }
        type.method("issubset(other, /)")
                .help("Whether all its items are in other.")
                .example(sample + "issubset([1, 2, 3])")
                .body((self, args) -> containsAll(asSet(args.get(0)), self));
        type.method("issuperset(other, /)")
                .help("Whether it has all the items of other.")
                .example(sample + "issuperset([1])")
                .body((self, args) -> containsAll(self, args.get(0)));
        type.method("copy()")
                .help("A new set of the same items.")
                .example(sample + "copy()")
                .body((self, args) -> PySet.of(self, frozen));
    }

    private static void declareChanging(TypeDeclaration<PySet> set) {
        String sample = "s = {1, 2}\ns.";
        for (Algebra algebra : Algebra.values()) {
            set.inPlace(algebra.operator, (self, other) -> other instanceof PySet ? algebra.change(self, other) : null);
            set.method(algebra.inPlaceMethod + algebra.parameters())
                    .help("Changes it to the items that are " + algebra.meaning + ".")
                    .example(sample + algebra.inPlaceMethod + "([2, 3])\ns")
                    .action((self, args) -> algebra.operands(args).forEach(other -> algebra.change(self, other)));
        }
        set.method("add(item, /)")
                .help("Adds an item, unless it is there.")
                .example(sample + "add(3)\ns")
                .action((self, args) -> self.add(args.get(0)));
        set.method("discard(item, /)")
                .help("Removes an item, if it is there.")
                .example(sample + "discard(3)\ns")
                .action((self, args) -> self.remove(key(args.get(0))));
        set.method("remove(item, /)")
                .help("Removes an item; a KeyError if it is not there.")
                .example(sample + "remove(1)\ns")
                .action((self, args) -> {
                    if (!self.remove(key(args.get(0)))) {
                        throw Errors.missingKey(args.get(0), self);
                    }
                });
        set.method("pop()")
                .help("Removes some item and returns it.")
                .example(sample + "pop()")
                .body((self, args) -> {
                    if (self.size() == 0) {
                        throw Errors.hinted(KEY_ERROR, "pop from an empty set", "");
                    }
                    return self.pop();
                });
        set.method("clear()")
                .help("Removes every item.")
                .example(sample + "clear()\ns")
                .action((self, args) -> self.clear());
    }
}
