package dev.deckle.library.structured;

import com.google.common.collect.Lists;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.Literal;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.ops.RaggedOps;
import dev.deckle.ops.Reshaping;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** TensorFlow's {@code RaggedTensorValue}: a ragged tensor whose components are NumPy arrays. */
final class RaggedValue implements TensorLike {
    private static final String EXAMPLE = "tf.compat.v1.ragged.constant_value([[3, 1], [], [4]])";

    private final Tensor rows;

    private RaggedValue(Tensor rows) {
        this.rows = Reshaping.stopGradient(RaggedOps.withoutUniformPartitions(rows));
    }

    private static Object of(Tensor tensor) {
        return tensor.isRagged() ? new RaggedValue(tensor) : new NumpyArray(tensor);
    }

    @Override
    public Tensor toTensor() {
        return rows;
    }

    @Override
    public boolean isFlexible() {
        return true;
    }

    static void declare(Names names) {
        names.function(
                        "tf.compat.v1.ragged.constant_value(pylist, dtype=None, ragged_rank=None, inner_shape=None, row_splits_dtype='int64')")
                .help("As tf.ragged.constant, with NumPy arrays for components, in NumPy's dtypes.")
                .example(EXAMPLE)
                .body(RaggedValue::constant);
        var type = names.type("tf.compat.v1.ragged.RaggedTensorValue", RaggedValue.class)
                .help("A ragged tensor whose components are NumPy arrays.")
                .example(EXAMPLE);
        type.constructor("(values, row_splits)").body(RaggedValue::fromComponents);
        type.str(self -> "<tf.RaggedTensorValue " + Py.repr(self.toList()) + ">")
                .repr(self -> "tf.RaggedTensorValue(values=" + Py.repr(of(self.rows.values())) + ", row_splits="
                        + Py.repr(splits(self.rows.rowPartition())) + ")");
        type.method("to_list()")
                .help("Its rows as nested lists.")
                .example(EXAMPLE + ".to_list()")
                .body((self, args) -> self.toList());
        property(type, "values", "Its rows end to end.", rows -> of(rows.values()));
        property(type, "flat_values", "The array under all its partitions.", rows -> of(rows.flatValues()));
        property(type, "row_splits", "Where its rows begin and end.", rows -> splits(rows.rowPartition()));
        property(type, "ragged_rank", "The number of row partitions.", Tensor::raggedRank);
        property(
                type,
                "nested_row_splits",
                "The row splits of each partition, outermost first.",
                rows -> PyTuple.from(Lists.transform(rows.shape().partitions(), RaggedValue::splits)));
        property(
                type,
                "shape",
                "Its sizes, with None for a ragged dimension.",
                rows -> PyTuple.from(Py.items(rows.shape().toStatic())));
        property(
                type,
                "dtype",
                "NumPy's dtype of its elements.",
                rows -> Py.getAttribute(of(rows.flatValues()), "dtype"));
    }

    private static void property(
            TypeDeclaration<RaggedValue> type, String name, String help, Function<Tensor, Object> get) {
        type.property(name).help(help).example(EXAMPLE + "." + name).get(self -> get.apply(self.rows));
    }

    private static Object splits(RowPartition partition) {
        return new NumpyArray(partition.rowSplits());
    }

    private Object toList() {
        return rows.toNested(rows.buffer()::get, PyList::from);
    }

    private static Object constant(Arguments args) {
        Map<String, Object> given = new HashMap<>();
        for (String name : List.of("pylist", "dtype", "ragged_rank", "inner_shape", "row_splits_dtype")) {
            given.put(name, args.get(name));
        }
        if (args.isNone("dtype")) {
            given.put("dtype", numpyDType(args.get("pylist")));
        }
        Tensor made = (Tensor) Py.call(SpecNames.named("tf.ragged.constant"), List.of(), given);
        return of(made);
    }

    private static DType numpyDType(Object lists) {
        DType ofArrays = Values.dtypeOfArrays(lists);
        if (ofArrays != null) {
            return ofArrays;
        }
        DType own = new Literal(lists).dtype();
        return own == null || own.isFloating() ? DType.FLOAT64 : own.isInteger() ? DType.INT64 : own;
    }

    private static RaggedValue fromComponents(Arguments args) {
        if (!(args.get("values") instanceof NumpyArray || args.get("values") instanceof RaggedValue)) {
            throw args.mismatch("values", "a NumPy array or a RaggedTensorValue");
        } else if (!(args.get("row_splits") instanceof NumpyArray array)
                || array.toTensor().rank() != 1) {
            throw args.mismatch("row_splits", "a NumPy vector of int32 or int64");
        }
        Tensor splits = Operands.tensor(args, "row_splits");
        DType dtype = args.get("row_splits", given -> Specifiers.indexDType(splits.dtype()));
        return new RaggedValue(Operands.tensor(args, "values")
                .partitionedBy(RowPartition.fromRowSplits(splits.toLongArray()).withDType(dtype)));
    }
}
