package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.Creation;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** How the shape of records follows from their fields. */
final class RecordShapes {
    private RecordShapes() {}

    /** {@code rows}, checked against every field, with a partition for each dimension after the first. */
    static Shape merged(Shape rows, Map<String, Object> fields, DType dtype) {
        List<RowPartition> levels = rows.levels();
        fields.forEach((name, field) -> {
            Shape own = Places.inField(name, () -> StructuredTensor.shapeOf(field));
            requireRank(name, own, levels.size());
            for (int axis = 0; axis < levels.size(); axis++) {
                RowPartition level = own.level(axis);
                requireSameRows(name, own, axis, levels.get(axis));
                levels.set(axis, level.isUniform() ? level : levels.get(axis));
            }
        });
        return levels.size() <= 1 ? rows : Shape.ofLevels(levels, levels.size() - 1, dtype);
    }

    private static void requireRank(String name, Shape own, int rank) {
        if (own.rank() < rank) {
            throw VALUE_ERROR.of(
                    "field '%s' has the shape %s, but records of rank %d need at least that many dimensions",
                    name, own, rank);
        }
    }

    private static void requireSameRows(String name, Shape own, int axis, RowPartition wanted) {
        RowPartition level = own.level(axis);
        if (level.isUniform() && wanted.isUniform()) {
            if (level.uniformLength() != wanted.uniformLength()) {
                throw VALUE_ERROR.of(
                        "field '%s' has the shape %s, but the records have size %d in dimension %d; every field needs"
                                + " one value for each record",
                        name, own, wanted.uniformLength(), axis);
            }
        } else if (level.firstDifference(wanted) >= 0) {
            int row = level.firstDifference(wanted);
            throw VALUE_ERROR.of(
                    "field '%s' has %d values in %s, but there are %d records in it; every field needs the same rows",
                    name, level.length(row), own.describeRow(row, axis), wanted.length(row));
        }
    }

    /** The first {@code rank} dimensions of the first field. */
    static Shape ofFirst(Map<String, ?> fields, int rank) {
        Map.Entry<String, ?> first = fields.entrySet().iterator().next();
        Shape own = Places.inField(first.getKey(), () -> StructuredTensor.shapeOf(first.getValue()));
        requireRank(first.getKey(), own, rank);
        return own.prefix(rank);
    }

    /** int32 only where all that have row splits agree on it. */
    static DType dtype(Shape rows, Map<String, ?> fields) {
        boolean narrow = rows.rowSplitsDType() == DType.INT32;
        boolean wide = rows.isRagged() && !narrow;
        for (Object field : fields.values()) {
            DType own = field instanceof StructuredTensor records
                    ? records.shapeDType()
                    : field instanceof Tensor tensor && tensor.isRagged()
                            ? tensor.shape().rowSplitsDType()
                            : null;
            narrow |= own == DType.INT32;
            wide |= own == DType.INT64;
        }
        return narrow && !wide ? DType.INT32 : DType.INT64;
    }

    static DType checkedDType(DType dtype) {
        if (dtype != DType.INT32 && dtype != DType.INT64) {
            throw VALUE_ERROR.of("a shape's dtype must be int32 or int64, not %s", dtype);
        }
        return dtype;
    }

    /** {@code shape} with its outermost partitions replaced by {@code outer}, which cut the same rows. */
    static Shape withOuter(Shape shape, List<RowPartition> outer, DType dtype) {
        List<RowPartition> levels = shape.levels();
        for (int i = 0; i < Math.min(outer.size(), shape.raggedRank()); i++) {
            levels.set(i + 1, outer.get(i));
        }
        return Shape.ofLevels(levels, shape.raggedRank(), dtype);
    }

    /** {@code shape}, checked against {@code declared} and uniform wherever that gives a size. */
    static Shape declared(Shape shape, StaticShape declared) {
        if (!shape.toStatic().isCompatibleWith(declared)) {
            throw VALUE_ERROR.of("the records have the shape %s, which is not the declared shape %s", shape, declared);
        }
        Tensor outline = outline(shape);
        outline.declareShape(declared.concat(StaticShape.of(0)));
        return ofOutline(outline);
    }

    /**
     * A tensor with an empty vector in place of each record. An op on it moves no data, and gives the shape that the
     * same op gives the records, even when they have no fields.
     */
    static Tensor outline(Shape shape) {
        return Tensor.of(shape.append(0), Buffer.scratch(DType.BOOL, 0));
    }

    /** The shape that an op on their own dimensions gives the records. */
    static Shape after(List<StructuredTensor> parts, Function<List<Tensor>, Tensor> op) {
        try {
            return ofOutline(
                    op.apply(parts.stream().map(part -> outline(part.shape())).toList()));
        } catch (DeckleException e) {
            // The same fault, met on tensors of the records' own shapes, is told in those shapes.
            if (e.kind().isCatchable()) {
                Tensor unused = op.apply(parts.stream()
                        .map(part -> Creation.zeros(part.shape(), DType.BOOL))
                        .toList());
            }
            throw e;
        }
    }

    static Shape ofOutline(Tensor outline) {
        return outline.shape().prefix(outline.rank() - 1);
    }
}
