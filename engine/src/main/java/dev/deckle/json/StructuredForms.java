package dev.deckle.json;

import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.StaticShape;
import java.util.List;
import java.util.Map;

/** The forms of structured tensors. */
final class StructuredForms {

    static final List<Form<?>> ALL =
            List.of(Form.of("structured", StructuredTensor.class, StructuredForms::write, StructuredForms::read));

    private StructuredForms() {}

    private static void write(StructuredTensor records, ValueWriter out) {
        out.member("shape", TensorForms.dims(records.shape().toStatic()));
        out.members("fields", records.fields());
        if (records.shapeDType() != DType.INT64) {
            out.member(TensorForms.ROW_SPLITS_DTYPE, records.shapeDType().toString());
        }
        if (records.fields().isEmpty() && !records.shape().toStatic().isFullyDefined()) {
            out.member("row_partitions", records.shape().partitions());
        }
    }

    private static StructuredTensor read(JsonText text) {
        StaticShape declared = TensorForms.readShape(text);
        Map<String, Object> fields = text.get("fields", all -> all.mapMembers(ValueReader::tensor));
        List<RowPartition> partitions = TensorForms.readPartitions(text);
        StructuredTensor records = partitions.isEmpty()
                ? StructuredTensor.fromFields(fields, declared)
                : StructuredTensor.fromFields(fields, partitions);
        return records.reporting(declared, TensorForms.readRowSplitsDType(text));
    }
}
