package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.KEY_ERROR;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.collect.Lists;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An immutable tensor of records that all have the same fields. It is stored by field: each is a {@link Tensor} or a
 * structured tensor whose outer dimensions are the records' shape. The ops that rearrange records are in {@link
 * StructuredOps}.
 */
public final class StructuredTensor {
    private static final int BYTES_PER_FIELD = 64;

    private final Shape shape;
    private final DType shapeDType;
    private final Map<String, Object> fields;

    /** Takes over {@code fields}. A dimension is uniform if it is so in {@code rows} or in any field. */
    StructuredTensor(Map<String, Object> fields, Shape rows, DType shapeDType) {
        this(RecordShapes.merged(rows, fields, shapeDType), shapeDType, fields);
    }

    private StructuredTensor(Shape shape, DType shapeDType, Map<String, Object> fields) {
        Budget.current().charge(BYTES_PER_FIELD * (fields.size() + 2L));
        this.shape = shape;
        this.shapeDType = shapeDType;
        this.fields = Collections.unmodifiableMap(fields);
    }

    /** Records with exactly these rows, which every field must have too. */
    public static StructuredTensor fromFields(Map<String, ?> fields, Shape shape) {
        return new StructuredTensor(new LinkedHashMap<>(fields), shape, RecordShapes.dtype(shape, fields));
    }

    /** Records cut by one or more partitions, outermost first, whose rows every field must have too. */
    public static StructuredTensor fromFields(Map<String, ?> fields, List<RowPartition> partitions) {
        RowPartition innermost = partitions.get(partitions.size() - 1);
        Shape shape = Shape.of(innermost.nvals());
        for (RowPartition rows : Lists.reverse(partitions)) {
            shape = shape.partitionedBy(rows.withDType(innermost.dtype()));
        }
        return fromFields(fields, shape);
    }

    /** Records whose rows the fields give, where {@code shape} leaves them open. */
    public static StructuredTensor fromFields(Map<String, ?> fields, StaticShape shape) {
        if (!shape.hasRank()) {
            throw VALUE_ERROR.of("the records' shape must have a known rank, such as [None] or [None, None]");
        } else if (shape.isFullyDefined()) {
            return fromFields(fields, shape.toShape());
        } else if (fields.isEmpty()) {
            throw VALUE_ERROR.of(
                    "with no fields, nothing gives the open sizes of the shape %s; give nrows or row_partitions",
                    shape);
        }
        return fromFields(fields, RecordShapes.ofFirst(fields, shape.rank())).withDeclaredShape(shape);
    }

    /** Records whose shape is the first {@code rank} dimensions of every field. */
    public static StructuredTensor fromFields(Map<String, ?> fields, int rank) {
        if (fields.isEmpty() || rank < 0) {
            throw VALUE_ERROR.of(
                    "at least one field and a rank of 0 or more are needed, not %d fields and the rank %d",
                    fields.size(), rank);
        }
        return fromFields(fields, RecordShapes.ofFirst(fields, rank)).sharingPartitions();
    }

    /** Records with no fields. */
    public static StructuredTensor fromShape(Shape shape) {
        return fromFields(Map.of(), shape);
    }

    /**
     * Records from a map, or from nested lists of maps. A value's class gives its dtype, and every list below the
     * outermost is a ragged dimension.
     */
    public static StructuredTensor fromRecords(Object records) {
        return fromRecords(records, null);
    }

    /** As {@link #fromRecords(Object)}, with the dtypes and dimensions that {@code spec} gives. */
    public static StructuredTensor fromRecords(Object records, @Nullable StructuredSpec spec) {
        if (new RecordReader(JavaScalars.INSTANCE).read(records, spec) instanceof StructuredTensor read) {
            return read;
        }
        throw VALUE_ERROR.of("there is no record among the values; a map, or lists of maps, are needed");
    }

    /** The shape of what a field can be: a {@link Tensor} or a structured tensor. */
    public static Shape shapeOf(Object field) {
        if (field instanceof Tensor tensor) {
            return tensor.shape();
        } else if (field instanceof StructuredTensor records) {
            return records.shape;
        }
        throw TYPE_ERROR.of("a field must be a tensor or a structured tensor");
    }

    /** The records' own dimensions. Each after the first is a row partition, be it uniform or ragged. */
    public Shape shape() {
        return shape;
    }

    public int rank() {
        return shape.rank();
    }

    /** The dtype in which sizes and row splits are reported: int32 or int64. */
    public DType shapeDType() {
        return shapeDType;
    }

    /** The fields in order, for reading only. */
    public Map<String, Object> fields() {
        return fields;
    }

    /** The field that {@code path} leads to, through nested records. */
    public Object field(String... path) {
        return field(List.of(path));
    }

    public Object field(List<String> path) {
        Object value = this;
        for (int depth = 0; depth < path.size(); depth++) {
            Object next = value instanceof StructuredTensor records ? records.fields.get(path.get(depth)) : null;
            if (next == null) {
                throw KEY_ERROR.of("%s", FieldPaths.missing(value, path, depth));
            }
            value = next;
        }
        return value;
    }

    /** As {@link #field}, for one that holds values and not records. */
    public Tensor tensor(String... path) {
        if (field(path) instanceof Tensor tensor) {
            return tensor;
        }
        throw TYPE_ERROR.of("%s holds records, not a tensor", FieldPaths.describe(List.of(path)));
    }

    /** The same records with one field set, which may be new. */
    public StructuredTensor with(String name, Object field) {
        return withUpdates(Map.of(List.of(name), old -> field));
    }

    /**
     * The same records with the field at each path changed. An update is given the field, or null if there is none, and
     * returns the new one, or null to remove it.
     */
    public StructuredTensor withUpdates(Map<List<String>, Update> updates) {
        return FieldPaths.updated(this, updates);
    }

    /** Copies a nested field up to its grandparent as {@code name}, merging the dimensions in between. */
    public StructuredTensor promote(List<String> path, String name) {
        return FieldPaths.promoted(this, path, name);
    }

    /** The same records, checked against {@code declared}. If it gives every size, their dimensions become uniform. */
    public StructuredTensor withDeclaredShape(StaticShape declared) {
        Shape checked = RecordShapes.declared(shape, declared);
        return declared.isFullyDefined() ? new StructuredTensor(fields, checked, shapeDType) : this;
    }

    /** The same fields, under a shape whose inner dimensions are uniform just where {@code declared} gives a size. */
    public StructuredTensor reporting(StaticShape declared, DType dtype) {
        Shape checked = RecordShapes.declared(shape.withoutUniformPartitions(), declared);
        return new StructuredTensor(checked.withRowSplitsDType(RecordShapes.checkedDType(dtype)), dtype, fields);
    }

    /** The same records with all row splits, the fields' too, in {@code dtype}. */
    public StructuredTensor withShapeDType(DType dtype) {
        return mapFields(
                shape,
                RecordShapes.checkedDType(dtype),
                field -> field instanceof StructuredTensor records
                        ? records.withShapeDType(dtype)
                        : ((Tensor) field).withRowSplitsDType(dtype));
    }

    /** The same records, with each ragged field cut by the records' own partitions and so declared as they are. */
    public StructuredTensor sharingPartitions() {
        return sharing(shape.partitions(), shapeDType);
    }

    private StructuredTensor sharing(List<RowPartition> outer, DType dtype) {
        return mapFields(RecordShapes.withOuter(shape, outer, dtype), dtype, field -> {
            if (field instanceof StructuredTensor records) {
                return records.sharing(outer, dtype);
            }
            Tensor tensor = (Tensor) field;
            return tensor.flatValues()
                    .partitionedBy(
                            RecordShapes.withOuter(tensor.shape(), outer, dtype).partitions());
        });
    }

    StructuredTensor mapFields(Shape rows, DType dtype, UnaryOperator<Object> change) {
        Map<String, Object> changed = new LinkedHashMap<>();
        try (Budget.Hold ignored = Budget.current().hold(changed)) {
            fields.forEach((name, field) -> changed.put(name, Places.inField(name, () -> change.apply(field))));
            return new StructuredTensor(changed, rows, dtype);
        }
    }

    /** The records as nested lists of maps; a single record as a map. Values are what {@link Buffer#get} gives. */
    public Object toRecords() {
        return toNested(Arrays::asList, names -> values -> {
            Map<String, Object> record = new LinkedHashMap<>();
            for (int i = 0; i < values.length; i++) {
                record.put(names.get(i), values[i]);
            }
            return record;
        });
    }

    /** As {@link #toRecords}, with the caller's own kinds of row and record, each of which takes over a new array. {@code records} is given each list of field names once. */
    public Object toNested(Function<Object[], Object> row, Function<List<String>, Function<Object[], Object>> records) {
        return new RecordWriter(row, records).write(this);
    }

    /** As TensorFlow prints it. */
    @Override
    public String toString() {
        Budget budget = Budget.current();
        List<String> lines = new ArrayList<>();
        try (Budget.Hold ignored = budget.hold(lines)) {
            new TreeMap<>(fields).forEach((name, field) -> {
                String text = Budget.deeper(field::toString);
                budget.charge(3L * text.length());
                lines.add('"' + name + "\": " + text.replace("\n", "\n            "));
            });
        }
        return "<StructuredTensor(\n    fields={\n        " + String.join(",\n        ", lines) + "},\n    shape="
                + shape + ")>";
    }

    /** A change to one field. */
    public interface Update {
        @Nullable
        Object apply(@Nullable Object field);
    }
}
