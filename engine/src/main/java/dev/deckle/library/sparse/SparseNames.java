package dev.deckle.library.sparse;

import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.ops.sparse.SparseTensor;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.function.Function;

/** {@code tf.SparseTensor}, {@code tf.sparse}, and the conversions to and from ragged tensors. */
public final class SparseNames {
    private static final String SPARSE = "tf.SparseTensor([[0, 0], [2, 0], [2, 1]], [7, 8, 9], [3, 4])";

    private SparseNames() {}

    public static void declare(Names names) {
        declareType(names);
        declareFunctions(names);
        var ragged = names.type("tf.RaggedTensor", Tensor.class);
        ragged.method("to_sparse(name=None)")
                .help("Its values with their coordinates, as a sparse tensor.")
                .example("tf.ragged.constant([[1], [], [2, 3]]).to_sparse()")
                .body((self, args) -> SparseTensor.fromRagged(self));
        ragged.staticMethod("from_sparse(st_input, name=None, row_splits_dtype=tf.int64)")
                .help("The rows of a sparse matrix whose values fill each row from its start.")
                .example("tf.RaggedTensor.from_sparse(" + SPARSE + ")")
                .body(args -> args.as("st_input", SparseTensor.class)
                        .toRagged()
                        .withRowSplitsDType(args.get("row_splits_dtype", Specifiers::indexDType)));
    }

    private static void declareType(Names names) {
        var type = names.type("tf.SparseTensor", SparseTensor.class)
                .alias("tf.sparse.SparseTensor")
                .help("The values at some coordinates of a dense shape.")
                .example(SPARSE)
                .repr(SparseTensor::toString);
        type.constructor("(indices, values, dense_shape)")
                .body(args -> new SparseTensor(
                        args.get("indices", value -> Operands.hinted(value, DType.INT64)),
                        Operands.tensor(args, "values"),
                        args.get("dense_shape", value -> Operands.hinted(value, DType.INT64))));
        property(type, "indices", "The coordinates of each value, as the rows of a matrix.", SparseTensor::indices);
        property(type, "values", "The values, as a vector.", SparseTensor::values);
        property(type, "dense_shape", "The sizes of its dimensions, as a vector.", SparseTensor::denseShape);
        property(type, "dtype", "The type of its values.", self -> self.values().dtype());
        property(type, "shape", "Its sizes as a TensorShape.", SparseTensor::staticShape);
        type.method("get_shape()")
                .help("The same as shape.")
                .example(SPARSE + ".get_shape()")
                .body((self, args) -> self.staticShape());
        type.method("with_values(new_values)")
                .help("Other values at the same coordinates.")
                .example(SPARSE + ".with_values(['a', 'b', 'c'])")
                .body((self, args) -> self.withValues(Operands.tensor(args, "new_values")));
    }

    private static void property(
            TypeDeclaration<SparseTensor> type, String name, String help, Function<SparseTensor, Object> get) {
        type.property(name).help(help).example(SPARSE + "." + name).get(get);
    }

    private static void declareFunctions(Names names) {
        names.module("tf.sparse").help("Sparse tensors, as a form to convert to and from.");
        names.function("tf.sparse.to_dense(sp_input, default_value=None, validate_indices=True, name=None)")
                .help("The dense tensor, with default_value or zero where there is no value.")
                .example("tf.sparse.to_dense(" + SPARSE + ")")
                .body(args -> {
                    SparseTensor sparse = args.as("sp_input", SparseTensor.class);
                    if (args.asBoolean("validate_indices")) {
                        sparse.requireOrdered();
                    }
                    return sparse.toDense(args.orNull(
                            "default_value",
                            value -> Operands.tensor(value, sparse.values().dtype())));
                });
        names.function("tf.sparse.from_dense(tensor, name=None)")
                .help("The values that are not zero, with their coordinates.")
                .example("tf.sparse.from_dense([[0, 4], [5, 0]])")
                .body(args -> SparseTensor.fromDense(Operands.tensor(args, "tensor")));
        names.function("tf.sparse.reorder(sp_input, name=None)")
                .help("The same values in row-major order.")
                .example("tf.sparse.reorder(tf.SparseTensor([[2], [0]], [7, 8], [3]))")
                .body(args -> args.as("sp_input", SparseTensor.class).reordered());
        names.function("tf.sparse.concat(axis, sp_inputs, expand_nonconcat_dims=False, name=None)")
                .help("Joins sparse tensors as if they were dense, so each keeps its empty places.")
                .example("sp = " + SPARSE + "\ntf.sparse.to_dense(tf.sparse.concat(1, [sp, sp]))")
                .body(args -> {
                    List<Object> parts =
                            args.get("sp_inputs") instanceof SparseTensor one ? List.of(one) : args.asList("sp_inputs");
                    if (!parts.stream().allMatch(SparseTensor.class::isInstance)) {
                        throw args.mismatch("sp_inputs", "a list of sparse tensors");
                    }
                    return SparseTensor.concat(
                            parts.stream().map(SparseTensor.class::cast).toList(),
                            args.asInt("axis"),
                            args.asBoolean("expand_nonconcat_dims"));
                });
    }
}
