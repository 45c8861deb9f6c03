package dev.deckle.json;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.primitives.Ints;
import dev.deckle.structured.RaggedTensorSpec;
import dev.deckle.structured.ShapeSpec;
import dev.deckle.structured.SparseTensorSpec;
import dev.deckle.structured.StructuredSpec;
import dev.deckle.structured.TensorSpec;
import dev.deckle.structured.TypeSpec;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.StaticShape;
import java.util.List;

/** The forms of specs. */
final class SpecForms {
    private static final String RAGGED_RANK = "ragged_rank";

    static final List<Form<?>> ALL = List.of(
            Form.of(
                    "tensor_spec",
                    TensorSpec.class,
                    (spec, out) -> writeElements(spec.dtype(), spec.shape(), out),
                    text -> new TensorSpec(TensorForms.readShape(text), text.get("dtype", TensorForms::readDType))),
            Form.of("ragged_spec", RaggedTensorSpec.class, SpecForms::writeRagged, SpecForms::readRagged),
            Form.of("structured_spec", StructuredSpec.class, SpecForms::writeRecords, SpecForms::readRecords),
            Form.of(
                    "sparse_spec",
                    SparseTensorSpec.class,
                    (spec, out) -> writeElements(spec.dtype(), spec.shape(), out),
                    text -> new SparseTensorSpec(
                            TensorForms.readShape(text), text.get("dtype", TensorForms::readDType))),
            Form.of(
                    "shape_spec",
                    ShapeSpec.class,
                    (spec, out) -> writeElements(spec.dtype(), spec.shape(), out),
                    SpecForms::readShape));

    private SpecForms() {}

    private static void writeElements(DType dtype, StaticShape shape, ValueWriter out) {
        out.member("dtype", dtype.toString());
        out.member("shape", TensorForms.dims(shape));
    }

    private static void writeRagged(RaggedTensorSpec spec, ValueWriter out) {
        writeElements(spec.dtype(), spec.shape(), out);
        out.member(RAGGED_RANK, spec.raggedRank());
        out.member(TensorForms.ROW_SPLITS_DTYPE, spec.rowSplitsDType().toString());
    }

    private static RaggedTensorSpec readRagged(JsonText text) {
        StaticShape shape = TensorForms.readShape(text);
        long raggedRank =
                shape.hasRank() && !text.has(RAGGED_RANK) ? shape.rank() - 1 : text.get(RAGGED_RANK, JsonText::asLong);
        return new RaggedTensorSpec(
                shape,
                text.get("dtype", TensorForms::readDType),
                Ints.saturatedCast(raggedRank),
                TensorForms.readRowSplitsDType(text));
    }

    private static void writeRecords(StructuredSpec spec, ValueWriter out) {
        out.member("shape", TensorForms.dims(spec.shape()));
        out.members("fields", spec.fields());
    }

    private static StructuredSpec readRecords(JsonText text) {
        return StructuredSpec.of(
                TensorForms.readShape(text), text.get("fields", all -> all.mapMembers(SpecForms::readSpec)));
    }

    private static TypeSpec readSpec(JsonText text) {
        if (ValueReader.input(text) instanceof TypeSpec spec) {
            return spec;
        }
        throw VALUE_ERROR.of("a tensor_spec, ragged_spec or structured_spec is needed, not %s", text.describe());
    }

    private static ShapeSpec readShape(JsonText text) {
        return ShapeSpec.partitioned(
                TensorForms.readShape(text), text.get("dtype", TensorForms::readDType, DType.INT64));
    }
}
