package dev.deckle.library.tensors;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Lists, tuples and dicts nested to any depth, seen as the sequence of their leaves. */
public final class Nests {
    private Nests() {}

    public static List<Object> flatten(Object nest) {
        List<Object> leaves = new ArrayList<>();
        map(nest, leaf -> leaves.add(leaf));
        return leaves;
    }

    /** A nest like this one, with {@code function} of each leaf. */
    @CanIgnoreReturnValue
    public static Object map(Object nest, UnaryOperator<Object> function) {
        Budget budget = Budget.current();
        budget.charge(16);
        budget.enter();
        try {
            if (nest instanceof PyDict dict) {
                Map<Object, Object> mapped = new LinkedHashMap<>();
                dict.forEach((key, item) -> mapped.put(key, map(item, function)));
                return PyDict.from(mapped);
            } else if (nest instanceof PySequence items) {
                Object[] mapped =
                        items.stream().map(item -> map(item, function)).toArray();
                return nest instanceof PyTuple ? PyTuple.of(mapped) : PyList.wrap(mapped);
            }
            return function.apply(nest);
        } finally {
            budget.leave();
        }
    }
}
