package dev.deckle.ops.kernel;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import java.util.ArrayList;
import java.util.List;

/**
 * Broadcasting, for dense and ragged shapes alike. Lined up from the last axis, a dimension that is declared to have
 * size 1 is repeated; any other must have the same rows on both sides.
 */
public final class Broadcast {
    private static final RowPartition ADDED_AXIS = RowPartition.uniform(1, 1);

    private Broadcast() {}

    public static Shape shape(Shape left, Shape right) {
        if (right.rank() == 0 || left.equals(right)) {
            return left;
        } else if (left.rank() == 0) {
            return right;
        }
        int rank = Math.max(left.rank(), right.rank());
        int raggedRank = Math.max(raggedRank(left, rank), raggedRank(right, rank));
        DType splitsDType = rowSplitsDType(left, right);
        List<RowPartition> levels = new ArrayList<>(rank);
        IndexMap leftItems = IndexMap.ROOT;
        IndexMap rightItems = IndexMap.ROOT;
        for (int axis = 0, count = 1; axis < rank; axis++) {
            RowPartition leftLevel = level(left, axis, rank);
            RowPartition rightLevel = level(right, axis, rank);
            RowPartition leftRows = rowsOf(leftLevel, leftItems, count);
            RowPartition rightRows = rowsOf(rightLevel, rightItems, count);
            if (!repeats(leftRows) && !repeats(rightRows) && !match(leftRows, rightRows)) {
                levels.add(leftRows);
                throw new BroadcastMismatch(left, right, Shape.ofLevels(levels, axis, splitsDType), rightRows);
            }
            boolean rightDecides = repeats(leftRows) || (leftRows.isUniform() && !rightRows.isUniform());
            RowPartition rows = rightDecides ? rightRows : leftRows;
            levels.add(rows);
            count = rows.nvals();
            if (axis < raggedRank) {
                leftItems = descend(leftItems, rows, leftLevel);
                rightItems = descend(rightItems, rows, rightLevel);
            }
        }
        return Shape.ofLevels(levels, raggedRank, splitsDType);
    }

    /** Maps each element of {@code to} to the element of {@code from}, which broadcasts to it, that is repeated there. */
    public static IndexMap map(Shape from, Shape to) {
        if (from.size() == 1 || from.equals(to)) {
            return IndexMap.line(to.size(), 0, from.size() == 1 ? 0 : 1);
        }
        int rank = to.rank();
        int sharedFrom = rank;
        while (sharedFrom > Math.max(to.raggedRank() + 1, rank - from.rank())
                && level(from, sharedFrom - 1, rank).uniformLength() == to.dim(sharedFrom - 1)) {
            sharedFrom--;
        }
        IndexMap map = IndexMap.ROOT;
        int width = 1;
        for (int axis = 0; axis < rank; axis++) {
            if (axis < sharedFrom) {
                map = descend(map, to.level(axis), level(from, axis, rank));
            } else {
                width *= to.dim(axis);
            }
        }
        return map.withWidth(width);
    }

    /** The row splits dtype of a result made of both. */
    public static DType rowSplitsDType(Shape left, Shape right) {
        if (left.isRagged() && right.isRagged() && left.rowSplitsDType() != right.rowSplitsDType()) {
            throw VALUE_ERROR.of(
                    "one ragged tensor has %s row splits and another %s; use with_row_splits_dtype to match them",
                    left.rowSplitsDType(), right.rowSplitsDType());
        }
        return (left.isRagged() ? left : right).rowSplitsDType();
    }

    private static int raggedRank(Shape shape, int rank) {
        return shape.isRagged() ? shape.raggedRank() + rank - shape.rank() : 0;
    }

    private static RowPartition level(Shape shape, int axis, int rank) {
        int own = axis - (rank - shape.rank());
        return own < 0 ? ADDED_AXIS : shape.level(own);
    }

    private static RowPartition rowsOf(RowPartition level, IndexMap items, int count) {
        return level.isUniform() ? RowPartition.uniform(count, level.uniformLength()) : items.select(level);
    }

    private static boolean repeats(RowPartition level) {
        return level.uniformLength() == 1;
    }

    private static boolean match(RowPartition left, RowPartition right) {
        return (left.isUniform() && right.isUniform())
                ? left.uniformLength() == right.uniformLength()
                : left.firstDifference(right) < 0;
    }

    private static IndexMap descend(IndexMap items, RowPartition rows, RowPartition level) {
        return repeats(level) && !repeats(rows) ? items.advance(rows, 0) : items.descendWhole(rows, level);
    }
}
