package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.NestedLists;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads nested lists and maps into fields. It goes one depth at a time over many items at once, so each field has
 * one loop, and the fields of the same records share their partitions.
 */
public final class RecordReader {
    /** The rules of the language that the values come from. */
    public interface Scalars {
        /** The values in {@code dtype}, or in the one that they suggest if that is null. */
        Buffer toBuffer(List<?> values, @Nullable DType dtype);

        /** An item as a {@link List}, if it is another kind of sequence. */
        default Object opened(Object item) {
            return item;
        }

        /** A map's key as the name of a field. */
        default String fieldName(Object key) {
            if (key instanceof String name) {
                return name;
            }
            throw TYPE_ERROR.of("a field's name must be a string, not %s", key);
        }
    }

    /** About as many nested records as a core's cache holds. */
    private static final int BLOCK = 512;

    private final Scalars scalars;
    private final Budget budget = Budget.current();

    public RecordReader(Scalars scalars) {
        this.scalars = scalars;
    }

    /** A structured tensor or, where no record is found and {@code spec} asks for none, a tensor. */
    public Object read(Object value, @Nullable TypeSpec spec) {
        boolean whole = value instanceof StructuredTensor || value instanceof TensorLike;
        if (whole && spec == null) {
            return value instanceof TensorLike like ? like.toTensor() : value;
        }
        StructuredTensor joined = spec == null && value instanceof List<?> items ? readInBlocks(items) : null;
        if (joined != null) {
            return joined;
        }
        return read(
                new Object[] {value instanceof StructuredTensor records ? records.toRecords() : value},
                List.of(),
                spec);
    }

    /**
     * A long list of records, a block at a time: a pass over one field of them all would wait for memory at each. Null
     * unless every block is sound and has one spec, since dtypes and the places of faults depend on the whole.
     */
    private @Nullable StructuredTensor readInBlocks(List<?> items) {
        if (items.size() < 2 * BLOCK || !(items.get(0) instanceof Map)) {
            return null;
        }
        List<StructuredTensor> blocks = new ArrayList<>();
        TypeSpec common = null;
        try (Budget.Hold ignored = budget.hold(blocks)) {
            for (List<?> block : Lists.partition(items, BLOCK)) {
                if (!(read(new Object[] {block}, List.of(), null) instanceof StructuredTensor records)) {
                    return null;
                }
                TypeSpec own = TypeSpec.of(records).unbatch();
                if (common != null && !common.equals(own)) {
                    return null;
                }
                common = own;
                blocks.add(records);
            }
            return StructuredOps.concat(blocks, 0).sharingPartitions();
        } catch (DeckleException e) {
            if (e.kind().isCatchable()) {
                return null;
            }
            throw e;
        }
    }

    /** {@code items} are all that the dimensions {@code outer} index. */
    private Object read(Object[] items, List<RowPartition> outer, @Nullable TypeSpec spec) {
        budget.enter();
        try {
            Column column = new Column(items, outer);
            boolean records =
                    column.items.isEmpty() ? spec instanceof StructuredSpec : column.items.get(0) instanceof Map;
            if (spec != null && (records ? !(spec instanceof StructuredSpec) : !(spec instanceof ArraySpec))) {
                throw VALUE_ERROR.of("there are %s here, but the spec is %s", records ? "records" : "no records", spec);
            }
            try (Budget.Hold ignored = budget.hold(column)) {
                return records ? records(column, (StructuredSpec) spec) : tensor(column, (ArraySpec) spec);
            }
        } finally {
            budget.leave();
        }
    }

    private StructuredTensor records(Column column, @Nullable StructuredSpec spec) {
        Map<String, Object> fields = new LinkedHashMap<>();
        List<RowPartition> levels = column.levelsFor(spec == null ? StaticShape.UNKNOWN : spec.shape());
        List<?> keys = List.copyOf(
                column.items.isEmpty()
                        ? requireNonNull(spec).fields().keySet()
                        : column.record(0).keySet());
        if (spec != null && !spec.fields().keySet().equals(Set.copyOf(keys))) {
            throw VALUE_ERROR.of(
                    "%s has the fields %s, but the spec has %s",
                    column.describe(0),
                    FieldPaths.list(keys),
                    FieldPaths.list(spec.fields().keySet()));
        }
        Object[][] values = column.byField(keys);
        try (Budget.Hold ignored = budget.hold(List.of(fields, values))) {
            for (int k = 0; k < values.length; k++) {
                String name = scalars.fieldName(keys.get(k));
                Object[] own = values[k];
                TypeSpec ownSpec = spec == null ? null : spec.fields().get(name);
                fields.put(
                        name,
                        Places.inField(
                                name, () -> levels.isEmpty() ? read(own[0], ownSpec) : read(own, levels, ownSpec)));
            }
        }
        Shape shape = NestedLists.ragged(levels);
        return spec == null
                ? StructuredTensor.fromFields(fields, shape)
                : new StructuredTensor(fields, shape, spec.shapeDType()).withDeclaredShape(spec.shape());
    }

    private Tensor tensor(Column column, @Nullable ArraySpec spec) {
        List<RowPartition> levels = column.levelsFor(spec == null ? StaticShape.UNKNOWN : spec.shape());
        Shape found = NestedLists.ragged(levels);
        if (spec == null) {
            return Tensor.of(found, buffer(column, column.dtype));
        }
        Buffer values = buffer(column, spec.dtype());
        if (spec.partitionCount() > found.raggedRank() || !found.toStatic().isCompatibleWith(spec.shape())) {
            throw VALUE_ERROR.of("the values have the shape %s, but the spec is %s", found, spec);
        }
        Shape shape = NestedLists.shape(
                        levels,
                        found.toStatic().mergeWith(spec.shape()),
                        spec.partitionCount(),
                        "rows of different lengths need a RaggedTensorSpec with None as their size")
                .withoutUniformPartitions();
        return Tensor.of(
                spec instanceof RaggedTensorSpec ragged ? shape.withRowSplitsDType(ragged.rowSplitsDType()) : shape,
                values);
    }

    private Buffer buffer(Column column, @Nullable DType dtype) {
        List<Object> items = column.items;
        try {
            return scalars.toBuffer(items, dtype);
        } catch (DeckleException whole) {
            // Only now is it worth finding the place: the first value that cannot stand beside the first of all.
            for (int i = 0; whole.kind().isCatchable() && column.lists.depth() > 0 && i < items.size(); i++) {
                try {
                    scalars.toBuffer(Arrays.asList(items.get(0), items.get(i)), dtype);
                } catch (DeckleException own) {
                    throw Places.within("at " + column.lists.index(i), own);
                }
            }
            throw whole;
        }
    }

    /** All the records or values of one field, under the rows that lead to them. */
    private final class Column {
        private final NestedLists lists;
        private final List<Object> items;
        private @Nullable DType dtype;

        Column(Object[] outerItems, List<RowPartition> outer) {
            lists = new NestedLists(outerItems, outer, this::opened);
            items = lists.items();
        }

        /** A tensor among the lists stands for its values. */
        private Object opened(Object item) {
            if (!(item instanceof TensorLike like)) {
                return scalars.opened(item);
            }
            Tensor tensor = like.toTensor();
            // As in TensorFlow, NumPy's default integers count as plain ones.
            boolean plain = like.isFlexible() && tensor.dtype() == DType.INT64;
            dtype = !plain && (dtype == null || tensor.dtype().compareTo(dtype) > 0) ? tensor.dtype() : dtype;
            return tensor.toList();
        }

        List<RowPartition> levelsFor(StaticShape declared) {
            return NestedLists.padded(lists.levels(), items.isEmpty() && declared.hasRank() ? declared.rank() : 0);
        }

        Map<?, ?> record(int item) {
            return (Map<?, ?>) items.get(item);
        }

        Object[][] byField(List<?> keys) {
            budget.charge((long) Integer.BYTES * keys.size() * items.size());
            Object[][] values = new Object[keys.size()][items.size()];
            for (int i = 0; i < items.size(); i++) {
                Map<?, ?> record = record(i);
                budget.poll(values.length);
                for (int k = 0; k < values.length; k++) {
                    Object value = record.get(keys.get(k));
                    if (value == null) {
                        throw lacks(i, keys.get(k), 0);
                    }
                    values[k][i] = value;
                }
                if (record.size() != values.length) {
                    Object extra = record.keySet().stream()
                            .filter(key -> !record(0).containsKey(key))
                            .findFirst()
                            .orElseThrow();
                    throw lacks(0, extra, i);
                }
            }
            return values;
        }

        private DeckleException lacks(int item, Object key, int holder) {
            return item == holder
                    ? VALUE_ERROR.of("%s has null in field '%s'; a tensor has no missing values", describe(item), key)
                    : VALUE_ERROR.of("%s has no field '%s'; %s has it", describe(item), key, describe(holder));
        }

        String describe(int item) {
            return lists.depth() == 0
                    ? "the record"
                    : "record " + (lists.depth() == 1 ? Integer.toString(item) : lists.index(item));
        }
    }
}
