package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.DictView;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyRange;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.structured.ArraySpec;
import dev.deckle.structured.Composite;
import dev.deckle.structured.Conversions;
import dev.deckle.structured.Places;
import dev.deckle.structured.StructuredSpec;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.structured.TensorSpec;
import dev.deckle.structured.TypeSpec;
import dev.deckle.syntax.Operator;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Lists, tuples and dicts nested to any depth, seen as the sequence of their leaves. A dict goes by its sorted keys. */
public enum Nests {
    /** Every tensor and composite value is a leaf. */
    PLAIN,
    /** Composite values are opened down to their dense and ragged tensors, which is how a tape sees them. */
    TENSORS,
    /** Composite values, ragged tensors and the specs of both are opened down to their dense components. */
    COMPONENTS;

    private static final int BYTES_PER_ITEM = 16;

    /** The leaves as a tape sees them. */
    public static List<Object> flatten(Object nest) {
        return TENSORS.leaves(nest);
    }

    /** A nest like this one, with {@code function} of each leaf as a tape sees it. */
    public static Object map(Object nest, UnaryOperator<Object> function) {
        return TENSORS.mapLeaves(nest, function);
    }

    public boolean isNested(Object value) {
        return open(value) != null;
    }

    public List<Object> leaves(Object nest) {
        List<Object> leaves = new ArrayList<>();
        try (Budget.Hold ignored = Budget.current().hold(leaves)) {
            collect(nest, leaves);
        }
        return leaves;
    }

    private void collect(Object nest, List<Object> leaves) {
        Branch branch = open(nest);
        if (branch == null) {
            leaves.add(nest);
        } else {
            branch.each(i -> {
                collect(branch.items.get(i), leaves);
                return NONE;
            });
        }
    }

    public Object mapLeaves(Object nest, UnaryOperator<Object> function) {
        Branch branch = open(nest);
        return branch == null
                ? function.apply(nest)
                : branch.rebuild.apply(branch.each(i -> mapLeaves(branch.items.get(i), function)));
    }

    /** A nest like {@code like}, around {@code leaves}. */
    public Object pack(Object like, List<?> leaves) {
        int count = leaves(like).size();
        if (count != leaves.size()) {
            throw VALUE_ERROR.of("the structure has %d leaves, but there are %d values for it", count, leaves.size());
        }
        Iterator<?> each = leaves.iterator();
        return mapLeaves(like, leaf -> each.next());
    }

    /**
     * {@code other} with {@code function} of each leaf of {@code pattern} and of whatever stands in its place, which may
     * be a nest itself. A fault is given the path to that place.
     */
    public Object mapBeside(Object pattern, Object other, BinaryOperator<Object> function) {
        Branch expected = open(pattern);
        if (expected == null) {
            return function.apply(pattern, other);
        }
        Branch found = openAlike(pattern, expected, other, false);
        return found.rebuild.apply(expected.eachBeside(found, (item, beside) -> mapBeside(item, beside, function)));
    }

    /** Refuses {@code other} unless it is nested just as {@code pattern} is. */
    public void requireAlike(Object pattern, Object other, boolean checksTypes) {
        Branch expected = open(pattern);
        if (expected != null) {
            expected.eachBeside(openAlike(pattern, expected, other, checksTypes), (item, beside) -> {
                requireAlike(item, beside, checksTypes);
                return NONE;
            });
        } else if (isNested(other)) {
            throw VALUE_ERROR.of("it is %s, but must be one value, like %s", Py.describe(other), Py.describe(pattern));
        }
    }

    private Branch openAlike(Object pattern, Branch expected, Object other, boolean checksTypes) {
        Branch found = open(other);
        if (found == null || !expected.kind.equals(found.kind) || (checksTypes && isTuple(pattern) != isTuple(other))) {
            throw (found == null ? VALUE_ERROR : TYPE_ERROR)
                    .of("it is %s, but must be nested like %s", Py.describe(other), Py.describe(pattern));
        } else if (expected.items.size() != found.items.size() || !Py.equal(expected.keys, found.keys)) {
            throw VALUE_ERROR.of("it has %s, but must have %s", found.contents(), expected.contents());
        }
        return found;
    }

    private static boolean isTuple(Object value) {
        return value instanceof PyTuple;
    }

    private @Nullable Branch open(Object value) {
        if (value instanceof PyDict dict) {
            return ofDict(dict);
        } else if (value instanceof PySequence items) {
            return new Branch("sequence", PyTuple.EMPTY, Arrays.asList(items.toArray()), items::withItems);
        } else if (value instanceof PyRange || value instanceof DictView) {
            return new Branch("sequence", PyTuple.EMPTY, Py.list(value), PyList::wrap);
        } else if (value instanceof Branch opened) {
            return opened;
        } else if (this == TENSORS) {
            return value instanceof StructuredTensor records
                    ? ofFields(records)
                    : value instanceof Composite composite ? ofComponents(composite.typeSpec(), value) : null;
        } else if (this == PLAIN || value instanceof TensorSpec) {
            return null;
        } else if (value instanceof TypeSpec spec) {
            return ofComponents(spec, null);
        }
        Object composite = value instanceof TensorLike && !(value instanceof Composite)
                ? value instanceof Tensor tensor && tensor.isRagged() ? tensor : null
                : Conversions.find(value);
        TypeSpec spec = composite == null ? null : TypeSpec.of(composite);
        return spec == null || spec instanceof TensorSpec ? null : ofComponents(spec, composite);
    }

    private static Branch ofDict(PyDict dict) {
        List<Object> written = List.copyOf(dict.keySet());
        Object[] keys = written.toArray();
        Arrays.sort(keys, Nests::compareKeys);
        List<Object> items =
                Arrays.stream(keys).map(key -> Py.getItem(dict, key)).toList();
        return new Branch("dict", PyTuple.of(keys), items, values -> {
            PyDict rebuilt = dict.emptyLike();
            written.forEach(key -> rebuilt.put(key, NONE));
            for (int i = 0; i < keys.length; i++) {
                rebuilt.put(keys[i], values[i]);
            }
            return rebuilt;
        });
    }

    private static int compareKeys(Object one, Object other) {
        return Py.truth(Py.binary(Operator.LESS, one, other))
                ? -1
                : Py.truth(Py.binary(Operator.LESS, other, one)) ? 1 : 0;
    }

    /** A field that has no gradient is left out, and records that have none at all are None. */
    private static Branch ofFields(StructuredTensor records) {
        List<String> names = List.copyOf(records.fields().keySet());
        return new Branch(
                "records", PyTuple.from(names), List.copyOf(records.fields().values()), values -> {
                    Map<String, Object> fields = new LinkedHashMap<>();
                    for (int i = 0; i < values.length; i++) {
                        if (values[i] != NONE) {
                            fields.put(names.get(i), values[i]);
                        }
                    }
                    return fields.isEmpty() ? NONE : StructuredTensor.fromFields(fields, records.shape());
                });
    }

    /** With no {@code value}, the items are the specs of the components. */
    private static Branch ofComponents(TypeSpec spec, @Nullable Object value) {
        return new Branch(
                spec.getClass().getName(),
                spec instanceof StructuredSpec records
                        ? PyTuple.from(new TreeSet<>(records.fields().keySet()))
                        : PyTuple.EMPTY,
                value == null ? spec.componentSpecs() : components(spec, value),
                parts -> Arrays.asList(parts).contains(NONE)
                        ? PyTuple.of(parts)
                        : fromComponents(spec, Arrays.asList(parts)));
    }

    /** A shape with no partitions has no dtype of its own, so it is opened here, under the spec that gives it one. */
    private static List<Object> components(TypeSpec spec, Object value) {
        List<Object> components = new ArrayList<>(spec.toComponents(value));
        if (spec instanceof StructuredSpec records) {
            components.replaceAll(part -> part instanceof Shape ? ofComponents(records.shapeSpec(), part) : part);
        }
        return components;
    }

    /** The value of {@code spec} that has these components. Python's numbers take the dtypes that it gives them. */
    public static Object fromComponents(TypeSpec spec, List<?> components) {
        List<TypeSpec> specs = spec.componentSpecs();
        List<Object> converted = new ArrayList<>();
        for (Object component : components) {
            int at = converted.size();
            boolean typed = at < specs.size() && !(component instanceof TensorLike);
            converted.add(Dispatch.tensorOrComposite(
                    component, typed && specs.get(at) instanceof ArraySpec array ? array.dtype() : null));
        }
        return spec.fromComponents(converted);
    }

    /**
     * One opened level of a nest.
     *
     * @param keys the names of the leading items, if they have any
     */
    private record Branch(String kind, PyTuple keys, List<?> items, Function<Object[], Object> rebuild) {
        @CanIgnoreReturnValue
        Object[] each(IntFunction<Object> step) {
            Budget budget = Budget.current();
            budget.charge(BYTES_PER_ITEM * (items.size() + 1L));
            Object[] results = new Object[items.size()];
            budget.enter();
            try (Budget.Hold ignored = budget.hold(results)) {
                Arrays.setAll(results, step);
            } finally {
                budget.leave();
            }
            return results;
        }

        @CanIgnoreReturnValue
        Object[] eachBeside(Branch other, BinaryOperator<Object> step) {
            return each(i -> {
                try {
                    return step.apply(items.get(i), other.items.get(i));
                } catch (DeckleException e) {
                    throw Places.within("item " + (i < keys.size() ? Py.brief(keys.get(i)) : Integer.toString(i)), e);
                }
            });
        }

        String contents() {
            return keys.isEmpty() ? items.size() + " items" : "the keys " + Py.brief(PyList.from(keys));
        }
    }
}
