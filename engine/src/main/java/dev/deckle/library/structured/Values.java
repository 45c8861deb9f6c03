package dev.deckle.library.structured;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import com.google.common.collect.Maps;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.Dispatch;
import dev.deckle.library.tensors.Nests;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.library.tensors.Operands;
import dev.deckle.runtime.Budget;
import dev.deckle.structured.ArraySpec;
import dev.deckle.structured.Composite;
import dev.deckle.structured.NestSpec;
import dev.deckle.structured.TypeSpec;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Carries values and specs between Python and the engine. In a dataset's element, tuples and dicts are structure, and a
 * list is a tensor.
 */
final class Values {
    private Values() {}

    /** A Python value as a dataset's element. */
    static Object element(Object value) {
        return inward(value, false, leaf -> Dispatch.tensorOrComposite(leaf, dtypeOfArrays(leaf)));
    }

    /** Specs and datasets keep the dtype of a list of arrays, which {@code tf.constant} does not. Null for anything else. */
    static @Nullable DType dtypeOfArrays(Object value) {
        return value instanceof List<?> items && items.stream().allMatch(NumpyArray.class::isInstance)
                ? Operands.commonDType(items)
                : null;
    }

    /** Tuples, and lists if {@code opensLists}, become Java lists, and dicts become maps. */
    static Object inward(Object value, boolean opensLists, UnaryOperator<Object> leaf) {
        boolean sequence = value instanceof PyTuple || (opensLists && value instanceof PyList);
        if (!sequence && !(value instanceof PyDict)) {
            return leaf.apply(value);
        }
        Budget budget = Budget.current();
        budget.enter();
        try {
            return mapItems(value, item -> inward(item, opensLists, leaf));
        } finally {
            budget.leave();
        }
    }

    /** An element or its spec as Python sees it. */
    static Object outward(Object element) {
        return outward(element, UnaryOperator.identity());
    }

    static Object outward(Object element, UnaryOperator<Object> leaf) {
        Object opened = element instanceof NestSpec nest ? nest.items() : element;
        if (opened instanceof Tensor
                || opened instanceof Composite
                || !(opened instanceof List || opened instanceof Map)) {
            return leaf.apply(opened);
        }
        Object items = mapItems(opened, item -> outward(item, leaf));
        return items instanceof List<?> list ? PyTuple.from(list) : Py.of(items);
    }

    private static Object mapItems(Object nest, UnaryOperator<Object> change) {
        Budget budget = Budget.current();
        List<Object> items = new ArrayList<>();
        Map<?, ?> map = nest instanceof Map<?, ?> named ? named : null;
        try (Budget.Hold ignored = budget.hold(items)) {
            for (Object item : map != null ? map.values() : (List<?>) nest) {
                budget.charge(Long.BYTES);
                items.add(change.apply(item));
            }
        }
        if (map == null) {
            return items;
        }
        Map<Object, Object> changed = new LinkedHashMap<>();
        map.keySet().forEach(key -> changed.put(key, items.get(changed.size())));
        return changed;
    }

    /** Calls a function on an element: a tuple's items are its arguments. */
    static Object call(Object function, Object element) {
        Object argument = outward(element);
        return argument instanceof PyTuple items ? Py.call(function, items.toArray()) : Py.call(function, argument);
    }

    /** One spec for a nest of specs. */
    static TypeSpec spec(Object nest) {
        return joined(inward(nest, true, Values::leafSpec));
    }

    static TypeSpec leafSpec(Object value) {
        if (value instanceof TypeSpec spec) {
            return spec;
        }
        throw TYPE_ERROR.of("a spec such as tf.TensorSpec([None], tf.int32) is needed, not %s", Py.describe(value));
    }

    private static TypeSpec joined(Object specs) {
        if (specs instanceof List<?> items) {
            return NestSpec.of(items.stream().map(Values::joined).toList());
        }
        return specs instanceof Map<?, ?> items
                ? NestSpec.of(Maps.transformValues(items, Values::joined))
                : (TypeSpec) specs;
    }

    /** A Python value as {@code spec} describes it, or a refusal. */
    static Object fitted(TypeSpec spec, Object value) {
        return spec.conform(converted(spec, value));
    }

    /** A Python value as a tensor or composite value. Numbers take the dtype of {@code spec}. */
    static Object converted(TypeSpec spec, Object value) {
        return Dispatch.tensorOrComposite(value, spec instanceof ArraySpec array ? array.dtype() : null);
    }

    /** What a traced function would return: every leaf that can be a tensor is one. */
    static Object asResults(Object nest) {
        return Nests.PLAIN.mapLeaves(
                nest,
                leaf -> Operands.isConvertible(leaf) && !(leaf instanceof StaticShape)
                        ? Dispatch.tensorOrComposite(leaf, null)
                        : leaf);
    }
}
