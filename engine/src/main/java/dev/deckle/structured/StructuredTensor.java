package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** An immutable tensor of records. Each field is a tensor or a structured tensor whose outer dimensions are its shape. */
public final class StructuredTensor {
    private final Shape shape;
    private final Map<String, Object> fields;

    private StructuredTensor(Shape shape, Map<String, Object> fields) {
        this.shape = shape;
        this.fields = fields;
    }

    public static StructuredTensor fromFields(Map<String, ?> fields, Shape shape) {
        fields.forEach((name, field) -> {
            Shape own = shapeOf(field);
            if (own.rank() < shape.rank() || !own.prefix(shape.rank()).sameRows(shape)) {
                throw VALUE_ERROR.of(
                        "field '%s' has the shape %s, whose rows are not those of the records' shape %s",
                        name, own, shape);
            }
        });
        return new StructuredTensor(shape, Collections.unmodifiableMap(new LinkedHashMap<>(fields)));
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

    public Shape shape() {
        return shape;
    }

    /** The fields in order, for reading only. */
    public Map<String, Object> fields() {
        return fields;
    }
}
