package dev.deckle.json;

import dev.deckle.ops.sparse.SparseTensor;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.List;

/** The form of a sparse tensor. */
final class SparseForms {
    static final List<Form<?>> ALL =
            List.of(Form.of("sparse", SparseTensor.class, SparseForms::write, SparseForms::read));

    private SparseForms() {}

    private static void write(SparseTensor sparse, ValueWriter out) {
        out.member("dtype", sparse.values().dtype().toString());
        TensorForms.writeData("shape", sparse.denseShape(), out);
        TensorForms.writeData("indices", sparse.indices(), out);
        TensorForms.writeData("values", sparse.values(), out);
    }

    private static SparseTensor read(JsonText text) {
        DType dtype = text.get("dtype", TensorForms::readDType);
        Tensor shape = text.get("shape", data -> NestedData.read(data, DType.INT64, StaticShape.ofRank(1), 0));
        Tensor values = text.get("values", data -> NestedData.read(data, dtype, StaticShape.ofRank(1), 0));
        Tensor indices = text.get(
                "indices", data -> NestedData.read(data, DType.INT64, StaticShape.of(values.size(), shape.size()), 0));
        return new SparseTensor(indices, values, shape);
    }
}
