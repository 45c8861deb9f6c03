package dev.deckle.library.tensors;

import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.MethodDeclaration;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.ops.Padding;
import dev.deckle.ops.RaggedOps;
import dev.deckle.ops.Reshaping;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The attributes and methods of a {@code RaggedTensor}. */
final class RaggedMembers {
    private static final String ROWS = "tf.ragged.constant([[3., 1., 4.], [], [2., 6.]])";

    private final TypeDeclaration<Tensor> type;

    private RaggedMembers(TypeDeclaration<Tensor> type) {
        this.type = type;
    }

    static void declare(Names names) {
        RaggedMembers members = new RaggedMembers(names.type("tf.RaggedTensor", Tensor.class)
                .when(Tensor::isRagged)
                .alias("RaggedTensor")
                .help("A tensor whose rows may differ in length: flat values, cut by row partitions.")
                .example(ROWS));
        members.declareParts();
        members.declareConversions();
    }

    private void declareParts() {
        property("values", "Its values without the outermost partition.", Tensor::values);
        property("flat_values", "The dense tensor under all partitions.", Tensor::flatValues);
        property("ragged_rank", "The number of row partitions.", Tensor::raggedRank);
        property("_row_partition", "Its outermost RowPartition.", Tensor::rowPartition);
        property("_nested_row_partitions", "Every RowPartition, outermost first.", x -> nested(x, rows -> rows));
        for (RowEncoding encoding : List.of(RowEncoding.ROW_SPLITS, RowEncoding.UNIFORM_ROW_LENGTH)) {
            property(encoding.parameter, encoding.help(), x -> encoding.write(x.rowPartition()));
        }
        for (RowEncoding encoding : List.of(RowEncoding.ROW_STARTS, RowEncoding.ROW_LIMITS, RowEncoding.VALUE_ROWIDS)) {
            method(encoding.parameter + "(name=None)", "", encoding.help())
                    .body((x, args) -> encoding.write(x.rowPartition()));
        }
        property(
                "nested_row_splits",
                "The row_splits of each partition, outermost first.",
                x -> nested(x, RowPartition::rowSplits));
        for (RowEncoding encoding : List.of(RowEncoding.ROW_LENGTHS, RowEncoding.VALUE_ROWIDS)) {
            method(
                            "nested_" + encoding.parameter + "(name=None)",
                            "",
                            "The " + encoding.parameter + " of each partition, outermost first.")
                    .body((x, args) -> nested(x, encoding::write));
        }
        method("row_lengths(axis=1, name=None)", "", "How many values each row of a dimension has.")
                .body((x, args) -> RaggedOps.rowLengths(x, args.asInt("axis")));
        method("nrows(out_type=None, name=None)", "", "The number of rows.")
                .body((x, args) -> Tensor.scalar(outType(x, args), x.shape().nrows()));
        method(
                        "bounding_shape(axis=None, name=None, out_type=None)",
                        "",
                        "The sizes of the smallest dense tensor that holds it.")
                .body(RaggedMembers::boundingShape);
    }

    private void declareConversions() {
        method("with_values(new_values)", "[1., 2., 3., 4., 5.]", "Its outermost partition over other values.")
                .body((x, args) -> Operands.tensor(args, "new_values").partitionedBy(x.rowPartition()));
        method("with_flat_values(new_values)", "[1., 2., 3., 4., 5.]", "All its partitions over other values.")
                .body((x, args) -> x.withFlatValues(Operands.tensor(args, "new_values")));
        method("with_row_splits_dtype(dtype)", "tf.int32", "The same tensor with int32 or int64 partitions.")
                .body((x, args) -> x.withRowSplitsDType(args.get("dtype", Specifiers::indexDType)));
        method("merge_dims(outer_axis, inner_axis)", "0, 1", "Flattens a run of dimensions into one.")
                .body((x, args) -> Reshaping.mergeDims(x, args.asInt("outer_axis"), args.asInt("inner_axis")));
        method(
                        "to_tensor(default_value=None, name=None, shape=None)",
                        "-1.",
                        "A dense tensor, with each row padded or cut to fit.")
                .body((x, args) -> Padding.toTensor(
                        x,
                        args.orNull("default_value", value -> Operands.tensor(value, x.dtype())),
                        args.get("shape", Specifiers::staticShape)));
        method("to_list()", "", "Its values as nested Python lists.")
                .body((x, args) -> x.toNested(x.buffer()::get, row -> PyList.wrap(row.toArray())));
        method(
                        "_set_shape(shape)",
                        "[3, None]",
                        "Checks that it has this shape, whose sizes it then reports as uniform.")
                .action((x, args) -> x.declareShape(args.get("shape", Specifiers::staticShape)));
    }

    private void property(String name, String help, Function<Tensor, Object> get) {
        type.property(name).help(help).example(ROWS + "." + name).get(get);
    }

    private MethodDeclaration<Tensor> method(String signature, String arguments, String help) {
        return type.method(signature).help(help).exampleCallOn(ROWS, arguments);
    }

    private static PyTuple nested(Tensor x, Function<RowPartition, Object> encode) {
        return PyTuple.of(x.shape().partitions().stream().map(encode).toArray());
    }

    private static DType outType(Tensor x, Arguments args) {
        return args.isNone("out_type") ? x.shape().rowSplitsDType() : args.get("out_type", Specifiers::indexDType);
    }

    private static Tensor boundingShape(Tensor x, Arguments args) {
        int[] dims = x.shape().boundingDims();
        if (args.isNone("axis")) {
            return ShapeNames.sizes(dims, outType(x, args));
        }
        int[] chosen = Arrays.stream(args.get("axis", Specifiers::ints))
                .map(axis -> dims[x.shape().axis(axis)])
                .toArray();
        return Reshaping.reshape(
                ShapeNames.sizes(chosen, outType(x, args)),
                args.get("axis", Operands::indices).shape());
    }
}
