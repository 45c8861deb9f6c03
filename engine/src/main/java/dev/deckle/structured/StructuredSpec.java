package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.util.Objects.requireNonNull;

import dev.deckle.runtime.Budget;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.StaticShape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The spec of a {@link StructuredTensor}. Its components are its fields in the order of their names, then its shape.
 * Only the leaves are encoded, since they give the shape; records with no fields are a leaf themselves.
 */
public final class StructuredSpec extends CompositeSpec {
    private static final int BYTES_PER_FIELD = 64;

    private final Map<String, TypeSpec> fields;
    private final List<String> sortedNames;

    /** For each field in order, its place among the components. */
    private final int[] places;

    private final ShapeSpec shape;
    private final List<TypeSpec> components;

    private StructuredSpec(Map<String, TypeSpec> fields, List<String> sortedNames, ShapeSpec shape) {
        Budget.current().charge(BYTES_PER_FIELD * (fields.size() + 2L));
        this.fields = Collections.unmodifiableMap(fields);
        this.sortedNames = sortedNames;
        this.places = fields.keySet().stream()
                .mapToInt(name -> Collections.binarySearch(sortedNames, name))
                .toArray();
        this.shape = shape;
        this.components = new ArrayList<>(fields.size() + 1);
        sortedNames.forEach(name -> components.add(requireNonNull(fields.get(name))));
        components.add(shape);
    }

    private static StructuredSpec of(Map<String, TypeSpec> fields, StaticShape shape, DType dtype) {
        return new StructuredSpec(
                fields, fields.keySet().stream().sorted().toList(), ShapeSpec.partitioned(shape, dtype));
    }

    /** Each field's spec includes the records' dimensions, and what it says of them is added to {@code shape}. */
    public static StructuredSpec of(StaticShape shape, Map<String, ? extends TypeSpec> fields) {
        StaticShape merged = ShapeSpec.partitioned(shape, DType.INT64).shape();
        boolean narrow = false;
        boolean wide = false;
        for (Map.Entry<String, ? extends TypeSpec> field : fields.entrySet()) {
            TypeSpec spec = field.getValue();
            StaticShape own = Places.inField(field.getKey(), () -> shapeOf(spec));
            if (own.hasRank()) {
                if (own.rank() < shape.rank() || !own.slice(0, shape.rank()).isCompatibleWith(merged)) {
                    throw VALUE_ERROR.of(
                            "field '%s' has the shape %s, which does not begin with the records' shape %s",
                            field.getKey(), own, merged);
                }
                merged = merged.mergeWith(own.slice(0, shape.rank()));
            }
            DType dtype = spec instanceof RaggedTensorSpec ragged
                    ? ragged.rowSplitsDType()
                    : spec instanceof StructuredSpec inner ? inner.shapeDType() : null;
            narrow |= dtype == DType.INT32;
            wide |= dtype == DType.INT64;
        }
        return of(new LinkedHashMap<>(fields), merged, narrow && !wide ? DType.INT32 : DType.INT64);
    }

    public static StructuredSpec of(StructuredTensor records) {
        Map<String, TypeSpec> fields = new LinkedHashMap<>();
        records.fields().forEach((name, field) -> fields.put(name, TypeSpec.of(field)));
        return of(fields, records.shape().toStatic(), records.shapeDType());
    }

    private static StaticShape shapeOf(TypeSpec field) {
        if (field instanceof ArraySpec array) {
            return array.shape();
        } else if (field instanceof StructuredSpec records) {
            return records.shape();
        }
        throw TYPE_ERROR.of("the spec of a tensor or of a structured tensor is needed, not %s", field);
    }

    public StaticShape shape() {
        return shape.shape();
    }

    public ShapeSpec shapeSpec() {
        return shape;
    }

    public DType shapeDType() {
        return shape.dtype();
    }

    /** The fields' specs in order, for reading only. */
    public Map<String, TypeSpec> fields() {
        return fields;
    }

    @Override
    public List<TypeSpec> componentSpecs() {
        return Collections.unmodifiableList(components);
    }

    @Override
    protected StructuredSpec withComponentSpecs(List<TypeSpec> specs) {
        return new StructuredSpec(named(specs), sortedNames, (ShapeSpec) specs.get(fields.size()));
    }

    /** The leading components by name, in the order of the fields. */
    private <T> Map<String, T> named(List<? extends T> values) {
        Map<String, T> named = new LinkedHashMap<>();
        for (int place : places) {
            named.put(sortedNames.get(place), values.get(place));
        }
        return named;
    }

    @Override
    protected boolean hasLayoutOf(CompositeSpec other) {
        return other instanceof StructuredSpec that && sortedNames.equals(that.sortedNames);
    }

    @Override
    String layoutConflict(TypeSpec other) {
        return other instanceof StructuredSpec that
                ? "its fields are " + FieldPaths.list(that.sortedNames) + ", but " + FieldPaths.list(sortedNames)
                        + " are needed"
                : unlike(other);
    }

    @Override
    protected @Nullable String describe(int component) {
        return component < fields.size() ? FieldPaths.describe(List.of(sortedNames.get(component))) : null;
    }

    @Override
    public List<Object> toComponents(Object value) {
        if (!(value instanceof StructuredTensor records) || records.fields().size() != fields.size()) {
            throw VALUE_ERROR.of("%s", layoutConflict(TypeSpec.of(value)));
        }
        List<Object> parts = new ArrayList<>(components.size());
        for (String name : sortedNames) {
            Object field = records.fields().get(name);
            parts.add(field != null ? field : records.field(name));
        }
        parts.add(records.shape());
        return parts;
    }

    @Override
    public StructuredTensor fromComponents(List<?> parts) {
        requireCount(parts, components.size());
        if (!(parts.get(fields.size()) instanceof Shape rows)) {
            throw TYPE_ERROR.of("the last component of a structured tensor must be its shape");
        }
        return new StructuredTensor(named(parts), rows, shapeDType());
    }

    @Override
    public int nrows(Object value) {
        return nrowsOf(StructuredTensor.shapeOf(value));
    }

    @Override
    int encodedCount() {
        return Math.max(fields.size(), 1);
    }

    @Override
    Object fromEncoded(List<Object> parts) {
        if (fields.isEmpty()) {
            return fromComponents(parts);
        }
        Map<String, Object> values = named(parts);
        Shape rows = RecordShapes.declared(RecordShapes.ofFirst(values, shape().rank()), shape());
        return new StructuredTensor(values, rows, shapeDType());
    }

    @Override
    public String toString() {
        return "StructuredTensorSpec(shape=" + shape() + ", field_specs=" + text(fields) + ")";
    }

    /** As Python prints a dict. */
    static String text(Map<?, ?> items) {
        String text = items.entrySet().stream()
                .map(item -> (item.getKey() instanceof String name ? "'" + name + "'" : item.getKey()) + ": "
                        + item.getValue())
                .collect(Collectors.joining(", ", "{", "}"));
        Budget.current().charge(2L * text.length());
        return text;
    }
}
