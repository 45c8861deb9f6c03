package dev.deckle.interpreter.builtins;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.number.Arithmetic;
import dev.deckle.interpreter.protocol.Comparisons;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.syntax.Operator;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The built-in functions that make one value of many. */
final class Aggregates {
    private Aggregates() {}

    static void declare(Names names) {
        names.function("len(object, /)")
                .help("How many items a container has.")
                .example("len([4, 5, 6])")
                .body(args -> Py.length(args.get(0)));
        names.function("sum(iterable, /, start=0)")
                .help("start plus all the items.")
                .example("sum([1, 2, 3])")
                .body(args -> {
                    if (args.get(1) instanceof String || args.get(1) instanceof Bytes) {
                        throw TYPE_ERROR.of("sum() can't sum strings; use ''.join(items) instead");
                    }
                    return fold(Operator.ADD, args.get(1), args.get(0));
                });
        names.function("min(*args, key=None, default=None)")
                .help("The least item of an iterable, or the least of several arguments.")
                .example("min([3, 1, 2]), min('fig', 'pear', key=len)")
                .body(args -> extreme(args, Operator.LESS));
        names.function("max(*args, key=None, default=None)")
                .help("The greatest item of an iterable, or the greatest of several arguments.")
                .example("max([3, 1, 2]), max('fig', 'pear', key=len)")
                .body(args -> extreme(args, Operator.GREATER));
        names.function("any(iterable, /)")
                .help("Whether some item is true.")
                .example("any(n > 2 for n in [1, 3])")
                .body(args -> includes(args.get(0), true));
        names.function("all(iterable, /)")
                .help("Whether every item is true.")
                .example("all(n > 2 for n in [1, 3])")
                .body(args -> !includes(args.get(0), false));
        names.function("sorted(iterable, /, *, key=None, reverse=False)")
                .help("A new list of the items in order; equal ones keep theirs.")
                .example("sorted(['pear', 'fig'], key=len)")
                .body(args -> PyList.wrap(Sorting.sorted(args.get(0), args)));
    }

    static Object fold(Operator operator, Object start, Object iterable) {
        return fold(start, Py.iterator(iterable), (total, item) -> {
            Object quick = Arithmetic.applySmall(operator, total, item);
            return quick != null ? quick : Py.binary(operator, total, item);
        });
    }

    static Object fold(Object start, PyIterator items, BinaryOperator<Object> combine) {
        Budget budget = Budget.current();
        Object[] total = {start};
        try (Budget.Hold ignored = budget.hold(total)) {
            for (Object item = items.next(); item != null; item = items.next()) {
                budget.poll();
                total[0] = combine.apply(total[0], item);
            }
        }
        return total[0];
    }

    private static boolean includes(Object iterable, boolean truth) {
        for (Object item : Py.iterate(iterable)) {
            if (Py.truth(item) == truth) {
                return true;
            }
        }
        return false;
    }

    private static Object extreme(Arguments args, Operator better) {
        PyTuple given = args.rest();
        if (given.isEmpty()) {
            throw TYPE_ERROR.of("%s expected at least 1 argument, got 0", args.function());
        } else if (given.size() > 1 && args.isGiven("default")) {
            throw TYPE_ERROR.of(
                    "Cannot specify a default for %s() with multiple positional arguments", args.function());
        }
        Object key = args.get("key");
        // The best item so far, and its rank.
        @Nullable Object[] best = new Object[2];
        try (Budget.Hold ignored = Budget.current().hold(best)) {
            for (Object item : Py.iterate(given.size() == 1 ? given.get(0) : given)) {
                Object rank = key == NONE ? item : Py.call(key, item);
                Object toBeat = best[1];
                if (toBeat == null || Py.truth(Comparisons.apply(better, rank, toBeat))) {
                    best[0] = item;
                    best[1] = rank;
                }
            }
        }
        if (best[0] == null && !args.isGiven("default")) {
            throw Errors.hinted(
                    VALUE_ERROR, args.function() + "() arg is an empty sequence", "give default= for that case");
        }
        return Objects.requireNonNullElse(best[0], args.get("default"));
    }
}
