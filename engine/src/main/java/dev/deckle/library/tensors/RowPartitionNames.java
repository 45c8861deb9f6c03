package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;

import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Tensor;
import java.util.function.Function;

/** {@code RowPartition}. */
final class RowPartitionNames {
    private static final String ROWS = "RowPartition.from_row_lengths([2, 0, 1])";

    private RowPartitionNames() {}

    static void declare(Names names) {
        var type = names.type("tf.experimental.RowPartition", RowPartition.class)
                .alias("RowPartition")
                .help("Cuts a sequence of values into consecutive rows.")
                .example(ROWS)
                .repr(RowPartition::toString);
        for (RowEncoding encoding : RowEncoding.values()) {
            String counts = switch (encoding) {
                case ROW_STARTS -> "nvals, ";
                case VALUE_ROWIDS -> "nrows=None, ";
                case UNIFORM_ROW_LENGTH -> "nvals=None, nrows=None, ";
                default -> "";
            };
            String name = "from_" + encoding.parameter;
            type.staticMethod(name + "(" + encoding.parameter + ", " + counts
                            + "validate=True, dtype=None, dtype_hint=None)")
                    .help("A partition from " + encoding.meaning + ".")
                    .example("RowPartition." + name + "(" + encoding.example
                            + (counts.startsWith("nvals") ? ", 3)" : ")"))
                    .body(args -> make(encoding, args));
            type.method(encoding.parameter + "()")
                    .help(encoding.help())
                    .example(ROWS + "." + encoding.parameter + "()")
                    .body((self, args) -> encoding.write(self));
        }
        method(type, "nrows", "The number of rows.", rows -> Tensor.scalar(rows.dtype(), rows.nrows()));
        method(type, "nvals", "The number of values.", rows -> Tensor.scalar(rows.dtype(), rows.nvals()));
        method(type, "is_uniform", "Whether the rows are declared to be of one length.", RowPartition::isUniform);
        method(
                type,
                "offsets_in_rows",
                "The position of each value in its row.",
                rows -> ShapeNames.sizes(rows.valuesToColumns().targets(), rows.dtype()));
        type.property("dtype")
                .help("The dtype of its encodings.")
                .example(ROWS + ".dtype")
                .get(RowPartition::dtype);
        type.property("static_nrows")
                .help("The number of rows, as an int.")
                .example(ROWS + ".static_nrows")
                .get(RowPartition::nrows);
        type.property("static_nvals")
                .help("The number of values, as an int.")
                .example(ROWS + ".static_nvals")
                .get(RowPartition::nvals);
        type.property("static_uniform_row_length")
                .help("The one length of all rows as an int, or None.")
                .example(ROWS + ".static_uniform_row_length")
                .get(rows -> rows.isUniform() ? rows.uniformLength() : null);
        type.method("with_dtype(dtype)")
                .help("The same rows with int32 or int64 encodings.")
                .example(ROWS + ".with_dtype(tf.int32)")
                .body((self, args) -> self.withDType(args.get("dtype", Specifiers::dtype)));
    }

    private static void method(
            TypeDeclaration<RowPartition> type, String name, String help, Function<RowPartition, Object> get) {
        type.method(name + "()").help(help).example(ROWS + "." + name + "()").body((self, args) -> get.apply(self));
    }

    private static RowPartition make(RowEncoding encoding, Arguments args) {
        DType dtype = args.orNull("dtype", Specifiers::indexDType);
        DType hint = args.isNone("dtype_hint") ? DType.INT64 : args.get("dtype_hint", Specifiers::indexDType);
        boolean counted = encoding == RowEncoding.ROW_STARTS || (args.declares("nvals") && !args.isNone("nvals"));
        RowPartition rows = encoding.read(
                args.get(0),
                hint,
                counted ? args.asLong("nvals") : null,
                encoding.takesRowCount() ? args.get("nrows") : NONE);
        return dtype == null ? rows : rows.withDType(dtype);
    }
}
