package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.Gathering;
import dev.deckle.ops.Index;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Masking;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Ops that rearrange records. Each is the tensor op of that name on every leaf, so gradients pass through it. */
public final class StructuredOps {
    private StructuredOps() {}

    /** Applies to every leaf an op that touches only the records' own dimensions. */
    public static StructuredTensor map(StructuredTensor records, UnaryOperator<Tensor> op) {
        Shape shape = RecordShapes.after(List.of(records), outlines -> op.apply(outlines.get(0)));
        return records.mapFields(
                shape,
                dtypeAfter(records, shape),
                field -> field instanceof StructuredTensor inner ? map(inner, op) : op.apply((Tensor) field));
    }

    private static DType dtypeAfter(StructuredTensor records, Shape result) {
        return result.isRagged() && records.shape().isRagged() ? result.rowSplitsDType() : records.shapeDType();
    }

    /** Applies an op that joins tensors to each set of leaves. The parts must have the same fields. */
    public static StructuredTensor join(List<StructuredTensor> parts, Function<List<Tensor>, Tensor> op) {
        StructuredTensor first = first(parts);
        Shape shape = RecordShapes.after(parts, op);
        Map<String, Object> joined = new LinkedHashMap<>();
        try (Budget.Hold ignored = Budget.current().hold(joined)) {
            first.fields()
                    .forEach((name, field) -> joined.put(
                            name,
                            Places.inField(
                                    name,
                                    () -> field instanceof Tensor
                                            ? op.apply(column(parts, name, Tensor.class))
                                            : join(column(parts, name, StructuredTensor.class), op))));
            return new StructuredTensor(joined, shape, dtypeAfter(first, shape));
        }
    }

    private static StructuredTensor first(List<StructuredTensor> parts) {
        if (parts.isEmpty()) {
            throw VALUE_ERROR.of("at least one structured tensor is needed");
        }
        StructuredTensor first = parts.get(0);
        for (int k = 1; k < parts.size(); k++) {
            StructuredTensor part = parts.get(k);
            if (part.rank() != first.rank()) {
                throw VALUE_ERROR.of(
                        "the records must have one rank, but values[0] has the shape %s and values[%d] has %s",
                        first.shape(), k, part.shape());
            } else if (!part.fields().keySet().equals(first.fields().keySet())) {
                throw VALUE_ERROR.of(
                        "values[%d] has the fields %s, but values[0] has %s; with_updates adds or removes one",
                        k,
                        FieldPaths.list(part.fields().keySet()),
                        FieldPaths.list(first.fields().keySet()));
            }
        }
        return first;
    }

    private static <T> List<T> column(List<StructuredTensor> parts, String name, Class<T> type) {
        List<T> column = new ArrayList<>(parts.size());
        for (StructuredTensor part : parts) {
            Object field = part.fields().get(name);
            if (!type.isInstance(field)) {
                throw VALUE_ERROR.of(
                        "it holds records in one of values[0] and values[%d], but not in the other", column.size());
            }
            column.add(type.cast(field));
        }
        return column;
    }

    /** The records that integers and slices choose, one for each of the outer dimensions. */
    public static StructuredTensor slice(StructuredTensor records, Index... indices) {
        return (StructuredTensor) get(records, List.of(indices));
    }

    /**
     * {@code records[key]}. The key has an {@link Index} for each of the records' dimensions, then a field's name, then
     * indices into that field, and may stop at any point. On a single record, {@code :} stands for every field.
     */
    public static Object get(StructuredTensor records, List<?> key) {
        int rank = records.rank();
        if (key.isEmpty()) {
            return records;
        } else if (rank == 0 && key.get(0).equals(Index.ALL)) {
            return records.mapFields(
                    Shape.SCALAR, records.shapeDType(), field -> item(field, key.subList(1, key.size())));
        }
        List<Index> outer = indices(key.subList(0, Math.min(rank, key.size())), records.shape());
        if (outer.stream().anyMatch(Index.Marker.class::isInstance)) {
            throw VALUE_ERROR.of("records are indexed by integers and slices, not by ... or tf.newaxis");
        } else if (key.size() <= rank) {
            return map(records, leaf -> Slicing.get(leaf, outer));
        } else if (key.get(rank) instanceof String name) {
            List<Object> rest = new ArrayList<>(key);
            rest.remove(rank);
            Object field = records.field(name);
            return Places.inField(name, () -> item(field, rest));
        }
        throw VALUE_ERROR.of(
                "records of the shape %s take %d indices, and then the name of a field: one of %s",
                records.shape(), rank, FieldPaths.list(records.fields().keySet()));
    }

    private static Object item(Object field, List<?> key) {
        if (field instanceof Tensor tensor) {
            return key.isEmpty() ? tensor : Slicing.get(tensor, indices(key, null));
        }
        return get((StructuredTensor) field, key);
    }

    private static List<Index> indices(List<?> key, @Nullable Shape ofRecords) {
        List<Index> indices = new ArrayList<>(key.size());
        for (Object part : key) {
            if (!(part instanceof Index index)) {
                throw ofRecords == null
                        ? TYPE_ERROR.of("it holds values and not records, so it has no field '%s'", part)
                        : TYPE_ERROR.of(
                                "records of the shape %s take an index for each dimension before a field's name; write"
                                        + " [%s'%s'] or field_value('%s')",
                                ofRecords, ":, ".repeat(ofRecords.rank()), part, part);
            }
            indices.add(index);
        }
        return indices;
    }

    /** The rows that {@code indices} names. */
    public static StructuredTensor gather(StructuredTensor records, Tensor indices) {
        return gather(records, indices, 0, 0);
    }

    public static StructuredTensor gather(StructuredTensor records, Tensor indices, int axis, int batchDims) {
        int at = axis(records, axis, records.rank());
        return map(records, leaf -> Gathering.gather(leaf, indices, at, batchDims));
    }

    /** Replaces the mask's dimensions by one that holds the records at which it is true. */
    public static StructuredTensor booleanMask(StructuredTensor records, Tensor mask) {
        requireWithin(records, "the mask", mask.rank());
        return map(records, leaf -> Masking.booleanMask(leaf, mask, 0));
    }

    /** Drops records from the rows of the mask's last dimension, and keeps every dimension. */
    public static StructuredTensor raggedMask(StructuredTensor records, Tensor mask) {
        requireWithin(records, "the mask", mask.rank());
        return map(records, leaf -> Masking.raggedMask(leaf, mask));
    }

    public static StructuredTensor concat(List<StructuredTensor> parts, int axis) {
        int at = axis(first(parts), axis, parts.get(0).rank());
        return join(parts, leaves -> Joining.concat(leaves, at));
    }

    public static StructuredTensor stack(List<StructuredTensor> parts, int axis) {
        int at = axis(first(parts), axis, parts.get(0).rank() + 1);
        return join(parts, leaves -> Joining.stack(leaves, at));
    }

    public static StructuredTensor expandDims(StructuredTensor records, int axis) {
        int at = axis(records, axis, records.rank() + 1);
        return map(records, leaf -> Reshaping.expandDims(leaf, at)).sharingPartitions();
    }

    /** Flattens the dimensions from {@code outerAxis} to {@code innerAxis}, inclusive, into one. */
    public static StructuredTensor mergeDims(StructuredTensor records, int outerAxis, int innerAxis) {
        int outer = axis(records, outerAxis, records.rank());
        int inner = axis(records, innerAxis, records.rank());
        StructuredTensor merged = map(records, leaf -> Reshaping.mergeDims(leaf, outer, inner));
        if (outer == 0 || outer == inner) {
            return merged;
        }
        // TensorFlow reports a merged inner dimension as ragged, even beside a dense field.
        int[] dims = merged.shape().dims();
        dims[outer] = StaticShape.NONE;
        return merged.reporting(StaticShape.of(dims), merged.shapeDType());
    }

    /** Cuts the outermost dimension into {@code rows}. A dense field stays dense if they are uniform. */
    public static StructuredTensor partitionOuterDimension(StructuredTensor records, RowPartition rows) {
        if (records.rank() == 0) {
            throw VALUE_ERROR.of("a single record has no dimension to cut into rows");
        } else if (rows.nvals() != records.shape().nrows()) {
            throw VALUE_ERROR.of(
                    "the rows hold %d records in all, but there are %d",
                    rows.nvals(), records.shape().nrows());
        }
        StructuredTensor matched =
                records.shapeDType() == rows.dtype() ? records : records.withShapeDType(rows.dtype());
        return map(matched, leaf -> {
            Tensor cut = leaf.withRowSplitsDType(rows.dtype()).partitionedBy(rows);
            return rows.isUniform() && !leaf.isRagged() ? Reshaping.withRaggedRank(cut, 0) : cut;
        });
    }

    public static StructuredTensor tile(StructuredTensor records, int... multiples) {
        if (multiples.length != records.rank()) {
            throw VALUE_ERROR.of(
                    "multiples = %s must have a count for each dimension of the shape %s",
                    Arrays.toString(multiples), records.shape());
        }
        return map(records, leaf -> {
            int[] all = Arrays.copyOf(multiples, leaf.rank());
            Arrays.fill(all, multiples.length, all.length, 1);
            return Gathering.tile(leaf, all);
        });
    }

    public static StructuredTensor reverse(StructuredTensor records, int... axes) {
        int[] own = Arrays.stream(axes)
                .map(axis -> axis(records, axis, records.rank()))
                .toArray();
        return map(records, leaf -> Slicing.reverse(leaf, own));
    }

    private static void requireWithin(StructuredTensor records, String what, int rank) {
        if (rank > records.rank()) {
            throw VALUE_ERROR.of(
                    "%s has %d dimensions, but the records have the shape %s", what, rank, records.shape());
        }
    }

    /** A leaf has more dimensions than its records, so an axis must be counted from the front before it is used. */
    private static int axis(StructuredTensor records, int axis, int rank) {
        if (axis < -rank || axis >= rank) {
            throw VALUE_ERROR.of(
                    "axis %d is out of range for records of the shape %s%s",
                    axis, records.shape(), rank == 0 ? "" : "; use one from " + -rank + " to " + (rank - 1));
        }
        return axis < 0 ? axis + rank : axis;
    }
}
