package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.ops.Gathering;
import dev.deckle.ops.RaggedOps;
import dev.deckle.ops.Ranges;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.strings.Crosses;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The functions of {@code tf.ragged} that have no dense counterpart. */
final class RaggedNames {
    private RaggedNames() {}

    static void declare(Names names) {
        names.function(
                        "tf.ragged.range(starts, limits=None, deltas=1, dtype=None, name=None, row_splits_dtype=tf.int64)")
                .help("A row of evenly spaced numbers for each start, limit and delta.")
                .example("tf.ragged.range([3, 0, 2])")
                .body(args -> {
                    List<Tensor> bounds = CreationNames.rangeBounds(args);
                    return Ranges.raggedRange(bounds.get(0), bounds.get(1), bounds.get(2))
                            .withRowSplitsDType(args.get("row_splits_dtype", Specifiers::indexDType));
                });
        names.function("tf.ragged.map_flat_values(op, *args, **kwargs)")
                .help("Calls op with each ragged argument's flat values, and cuts the result into the same rows.")
                .example("tf.ragged.map_flat_values(tf.square, tf.ragged.constant([[1., 2.], [], [3.]]))")
                .body(RaggedNames::mapFlatValues);
        names.function("tf.ragged.stack_dynamic_partitions(data, partitions, num_partitions, name=None)")
                .help("Sorts the items of data into rows: row i holds those whose partition is i.")
                .example("tf.ragged.stack_dynamic_partitions([1., 2., 3.], [2, 0, 2], 3)")
                .body(RaggedNames::stackDynamicPartitions);
        names.function("tf.ragged.cross(inputs, name=None)")
                .help("In each row, every way to join one value from each input.")
                .example("tf.ragged.cross([tf.ragged.constant([['a', 'b'], []]), [[1], [2]]])")
                .body(args -> Crosses.cross(
                        args.asList("inputs").stream().map(Operands::tensor).toList()));
        names.function("tf.ragged.row_splits_to_segment_ids(splits, name=None, out_type=None)")
                .help("The row of each value, from row splits.")
                .example("tf.ragged.row_splits_to_segment_ids([0, 2, 2, 3])")
                .body(args -> withOutType(
                                RowEncoding.ROW_SPLITS.read(args.get("splits"), DType.INT64, null, NONE), args)
                        .valueRowIds());
        names.function("tf.ragged.segment_ids_to_row_splits(segment_ids, num_segments=None, out_type=None, name=None)")
                .help("Row splits, from the row of each value.")
                .example("tf.ragged.segment_ids_to_row_splits([0, 0, 2])")
                .body(args -> withOutType(
                                RowEncoding.VALUE_ROWIDS.read(
                                        args.get("segment_ids"), DType.INT64, null, args.get("num_segments")),
                                args)
                        .rowSplits());
    }

    static Tensor stackDynamicPartitions(Arguments args) {
        return RaggedOps.stackDynamicPartitions(
                Operands.tensor(args, "data"),
                args.get("partitions", value -> Operands.integers(value, DType.INT32)),
                args.get("num_partitions", Specifiers::size));
    }

    private static RowPartition withOutType(RowPartition rows, Arguments args) {
        return args.isNone("out_type") ? rows : rows.withDType(args.get("out_type", Specifiers::indexDType));
    }

    private static Object mapFlatValues(Arguments args) {
        List<Tensor> ragged = new ArrayList<>();
        UnaryOperator<Object> flatten = value -> {
            if (value instanceof Tensor tensor && tensor.isRagged()) {
                ragged.add(tensor);
                return tensor.flatValues();
            }
            return value;
        };
        PyTuple positional = (PyTuple) Nests.PLAIN.mapLeaves(args.rest(), flatten);
        PyDict keywords = (PyDict) Nests.PLAIN.mapLeaves(args.keywords(), flatten);
        for (Tensor other : ragged) {
            Shape first = ragged.get(0).shape();
            Broadcast.rowSplitsDType(first, other.shape());
            if (other.raggedRank() != first.raggedRank()) {
                throw VALUE_ERROR.of(
                        "the ragged arguments must have one ragged_rank, not %d and %d",
                        first.raggedRank(), other.raggedRank());
            }
            Gathering.requireSameOuterRows("one argument", first, "another", other.shape(), first.raggedRank() + 1);
        }
        Object result = Py.call(args.asCallable("op"), positional, keywords);
        return ragged.isEmpty() ? result : ragged.get(0).withFlatValues(Operands.tensor(result));
    }
}
