package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.util.Objects.requireNonNull;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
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
 * Reads nested lists and maps into fields. It goes one depth at a time over all items at once, so each value is touched
 * once, and the fields of the same records share their partitions.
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
        return read(
                new Object[] {value instanceof StructuredTensor records ? records.toRecords() : value},
                List.of(),
                spec);
    }

    /** {@code items} are all that the dimensions {@code outer} index. */
    private Object read(Object[] items, List<RowPartition> outer, @Nullable TypeSpec spec) {
        budget.enter();
        Column column = new Column(items, outer);
        try (Budget.Hold ignored = budget.hold(column)) {
            while (column.descend()) {
                Sizes.checkedRank(column.levels.size());
            }
            boolean records =
                    column.items.length == 0 ? spec instanceof StructuredSpec : column.items[0] instanceof Map;
            if (spec != null && (records ? !(spec instanceof StructuredSpec) : !(spec instanceof ArraySpec))) {
                throw VALUE_ERROR.of("there are %s here, but the spec is %s", records ? "records" : "no records", spec);
            }
            return records ? records(column, (StructuredSpec) spec) : tensor(column, (ArraySpec) spec);
        } finally {
            budget.leave();
        }
    }

    private StructuredTensor records(Column column, @Nullable StructuredSpec spec) {
        Map<String, Object> fields = new LinkedHashMap<>();
        if (spec != null) {
            column.fitTo(spec.shape());
        }
        List<?> keys = List.copyOf(
                column.items.length == 0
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
                                name,
                                () -> column.levels.isEmpty()
                                        ? read(own[0], ownSpec)
                                        : read(own, column.levels, ownSpec)));
            }
        }
        return spec == null
                ? StructuredTensor.fromFields(fields, column.shape())
                : new StructuredTensor(fields, column.shape(), spec.shapeDType()).withDeclaredShape(spec.shape());
    }

    private Tensor tensor(Column column, @Nullable ArraySpec spec) {
        if (spec == null) {
            return Tensor.of(column.shape(), buffer(column, column.dtype));
        }
        column.fitTo(spec.shape());
        Tensor values = Tensor.of(column.shape(), buffer(column, spec.dtype()));
        int raggedRank = spec instanceof RaggedTensorSpec ragged ? Math.max(ragged.raggedRank(), 0) : 0;
        int[] dims =
                spec.shape().hasRank() ? spec.shape().dims() : values.shape().dims();
        if (raggedRank > values.raggedRank() || !values.shape().toStatic().isCompatibleWith(spec.shape())) {
            throw VALUE_ERROR.of("the values have the shape %s, but the spec is %s", values.shape(), spec);
        }
        for (int axis = raggedRank + 1; axis < dims.length; axis++) {
            dims[axis] =
                    dims[axis] == StaticShape.NONE ? column.levels.get(axis).maxLength() : dims[axis];
        }
        values.declareShape(StaticShape.of(dims));
        Shape shape = values.shape().withRaggedRank(raggedRank).withoutUniformPartitions();
        return Tensor.of(
                spec instanceof RaggedTensorSpec ragged ? shape.withRowSplitsDType(ragged.rowSplitsDType()) : shape,
                values.buffer());
    }

    private Buffer buffer(Column column, @Nullable DType dtype) {
        List<Object> items = Arrays.asList(column.items);
        try {
            return scalars.toBuffer(items, dtype);
        } catch (DeckleException whole) {
            // Only now is it worth finding the place: the first value that cannot stand beside the first of all.
            for (int i = 0; whole.kind().isCatchable() && !column.levels.isEmpty() && i < items.size(); i++) {
                try {
                    scalars.toBuffer(Arrays.asList(items.get(0), items.get(i)), dtype);
                } catch (DeckleException own) {
                    throw Places.within("at " + column.index(i), own);
                }
            }
            throw whole;
        }
    }

    /** All the items at one depth, under the rows that lead to them. */
    private final class Column {
        private final List<RowPartition> levels;
        private Object[] items;
        private @Nullable DType dtype;

        Column(Object[] items, List<RowPartition> outer) {
            this.items = items;
            this.levels = new ArrayList<>(outer);
        }

        /** Goes one list deeper, if the items are lists. */
        boolean descend() {
            if (items.length == 0) {
                return false;
            }
            open(0);
            boolean lists = items[0] instanceof List;
            boolean records = items[0] instanceof Map;
            int[] lengths = Sizes.newInts(lists ? items.length + 1L : 0);
            budget.poll(items.length);
            for (int i = 0; i < items.length; i++) {
                // The commonest values are told by their classes, which is much quicker than by interfaces.
                if (lists || records || !(items[i] instanceof Number || items[i] instanceof String)) {
                    if (!(lists ? items[i] instanceof List : records && items[i] instanceof Map)) {
                        requireLikeFirst(i);
                    }
                    if (lists) {
                        lengths[i + 1] = ((List<?>) items[i]).size();
                    }
                }
            }
            if (lists) {
                flatten(RowPartition.accumulate(lengths));
            }
            return lists;
        }

        private void requireLikeFirst(int item) {
            open(item);
            if (!kindOf(items[item]).equals(kindOf(items[0]))) {
                throw VALUE_ERROR.of(
                        "the item at %s is %s, but the one at %s is %s; all must be nested alike",
                        index(item), kindOf(items[item]), index(0), kindOf(items[0]));
            }
        }

        private String kindOf(Object item) {
            return item instanceof List ? "a list" : item instanceof Map ? "a record" : "a single value";
        }

        /** A tensor among the lists stands for its values. */
        private void open(int item) {
            if (items[item] instanceof TensorLike like) {
                Tensor tensor = like.toTensor();
                // As in TensorFlow, NumPy's default integers count as plain ones.
                boolean plain = like.isFlexible() && tensor.dtype() == DType.INT64;
                dtype = !plain && (dtype == null || tensor.dtype().compareTo(dtype) > 0) ? tensor.dtype() : dtype;
                items[item] = tensor.toList();
            } else {
                items[item] = scalars.opened(items[item]);
            }
        }

        private void flatten(RowPartition rows) {
            Object[] below = allocate(rows.nvals());
            for (int i = 0, at = 0; i < items.length; i++) {
                for (Object item : (List<?>) items[i]) {
                    below[at++] = item;
                }
            }
            items = below;
            levels.add(rows);
        }

        private Object[] allocate(int count) {
            budget.charge((long) Integer.BYTES * count);
            return new Object[count];
        }

        /** Empty lists say nothing of the dimensions below them, so they fit any greater rank. */
        void fitTo(StaticShape declared) {
            while (items.length == 0 && declared.hasRank() && levels.size() < declared.rank()) {
                levels.add(RowPartition.ofValidSplits(new int[1]));
            }
        }

        Map<?, ?> record(int item) {
            return (Map<?, ?>) items[item];
        }

        Object[][] byField(List<?> keys) {
            budget.charge((long) Integer.BYTES * keys.size() * items.length);
            Object[][] values = new Object[keys.size()][items.length];
            for (int i = 0; i < items.length; i++) {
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

        Shape shape() {
            return Shape.ofLevels(levels, Math.max(levels.size() - 1, 0), DType.INT64);
        }

        String describe(int item) {
            return levels.isEmpty()
                    ? "the record"
                    : "record " + (levels.size() == 1 ? Integer.toString(item) : index(item));
        }

        String index(int item) {
            return Arrays.toString(shape().indexOf(item, levels.size()));
        }
    }
}
