package dev.deckle.json;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.StaticShape;
import java.util.List;
import java.util.Map;

/** The forms of structured tensors. */
final class StructuredForms {
    private static final String ROW_PARTITIONS = "row_partitions";

    static final List<Form<?>> ALL =
            List.of(Form.of("structured", StructuredTensor.class, StructuredForms::write, StructuredForms::read));

    private StructuredForms() {}

    private static void write(StructuredTensor records, ValueWriter out) {
        out.member("shape", TensorForms.dims(records.shape().toStatic()));
        out.members("fields", records.fields());
        if (records.fields().isEmpty() && records.shape().isRagged()) {
            out.member(ROW_PARTITIONS, records.shape().partitions());
        }
    }

    private static StructuredTensor read(JsonText text) {
        StaticShape declared = text.get("shape", TensorForms::readDims);
        Map<String, Object> fields = text.get("fields", all -> all.mapMembers(ValueReader::tensor));
        Shape shape = fields.isEmpty()
                ? ownShape(text, declared)
                : StructuredTensor.shapeOf(fields.values().iterator().next());
        if (shape.rank() < declared.rank()
                || !shape.prefix(declared.rank()).toStatic().isCompatibleWith(declared)) {
            throw VALUE_ERROR.of("the shape is %s, but the fields and rows have the shape %s", declared, shape);
        }
        return StructuredTensor.fromFields(fields, shape.prefix(declared.rank()));
    }

    private static Shape ownShape(JsonText text, StaticShape declared) {
        List<RowPartition> partitions =
                text.get(ROW_PARTITIONS, all -> all.mapItems(TensorForms::readPartition), List.of());
        if (partitions.isEmpty()) {
            return declared.toShape();
        }
        int inner = Math.min(partitions.size() + 1, declared.rank());
        Shape shape = Shape.of(partitions.get(partitions.size() - 1).nvals())
                .append(declared.slice(inner, declared.rank()).dims());
        for (int i = partitions.size() - 1; i >= 0; i--) {
            shape = shape.partitionedBy(partitions.get(i));
        }
        return shape;
    }
}
