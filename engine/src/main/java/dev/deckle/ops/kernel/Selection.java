package dev.deckle.ops.kernel;

import static dev.deckle.runtime.ErrorKind.INDEX_ERROR;
import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.runtime.Parallel;
import dev.deckle.runtime.Slice;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/**
 * Chooses elements of a tensor one dimension at a time, from the outside in, and then takes them in one move. It holds
 * the result's levels so far, and which item of the source each of the result's items is.
 */
public final class Selection {
    private final Tensor source;
    private final Shape shape;
    private final List<RowPartition> levels = new ArrayList<>();
    private IndexMap items = IndexMap.ROOT;
    private int axis;
    private int raggedRank;
    private boolean hasOuterAxis;
    private boolean keepsUniform = true;

    public Selection(Tensor source) {
        this.source = source;
        this.shape = source.shape();
    }

    /** The source's next dimension. */
    public int axis() {
        return axis;
    }

    /** The number of items in the result so far. */
    public int count() {
        return items.size();
    }

    /** Keeps the next dimension whole, and gives its rows in the result. */
    @CanIgnoreReturnValue
    public RowPartition keep() {
        RowPartition level = shape.level(axis);
        RowPartition rows = items.select(level);
        advance(rows, items.descendWhole(rows, level));
        return rows;
    }

    /** Keeps a slice of each row of the next dimension. */
    public void slice(Slice slice) {
        RowPartition level = shape.level(axis);
        // A step longer than any row picks one value at most, and might not fit an int.
        int step = Math.abs(slice.step()) >= Math.max(level.nvals(), 2) ? 1 : (int) slice.step();
        if (slice.isAll()) {
            keep();
        } else if (level.isUniform()) {
            int length = level.uniformLength();
            RowPartition rows = RowPartition.uniform(count(), (int) slice.count(length));
            advance(rows, items.descend(rows, level, (int) Math.max(slice.first(length), 0), step));
        } else {
            int[] starts = items.targets();
            int[] lengths = Sizes.newInts(starts.length + 1L);
            Parallel.forChunks(starts.length, (from, to) -> {
                for (int i = from; i < to; i++) {
                    int length = level.length(starts[i]);
                    lengths[i + 1] = (int) slice.count(length);
                    starts[i] = level.start(starts[i]) + (int) slice.first(length);
                }
            });
            RowPartition rows = RowPartition.accumulate(lengths);
            keepsUniform &= !hasOuterAxis;
            advance(rows, IndexMap.ofRuns(rows, starts, step));
        }
    }

    /** Keeps the first {@code length.applyAsInt(i)} values of the row of item {@code i}, as a ragged dimension. */
    public void truncate(IntUnaryOperator length) {
        RowPartition rows = RowPartition.ofLengths(count(), length);
        advance(rows, items.descend(rows, shape.level(axis), 0, 1));
        raggedRank = levels.size() - 1;
    }

    /** Repeats each row of the next dimension, end to end. */
    public void tile(int times) {
        RowPartition level = shape.level(axis);
        RowPartition copies = RowPartition.uniform(count(), times);
        IndexMap repeated = items.advance(copies, 0);
        RowPartition rows = repeated.select(level);
        advance(copies.compose(rows), repeated.descendWhole(rows, level));
    }

    /** Keeps one value of each row of the next dimension, which it drops. A negative index counts from the end. */
    public void pick(long index) {
        RowPartition level = shape.level(axis);
        if (!level.isUniform() && hasOuterAxis) {
            throw VALUE_ERROR.of(
                    "dimension %d of the shape %s is ragged, so some rows may have no value %d; a slice such as %s"
                            + " takes it from those that do",
                    axis, shape, index, index == -1 ? "-1:" : index + ":" + (index + 1));
        }
        int length = level.isUniform() ? level.uniformLength() : level.length(items.targets()[0]);
        if (index < -length || index >= length) {
            throw (shape.isRagged() && axis == 0 ? INDEX_ERROR : INVALID_ARGUMENT)
                    .of("index %d is out of range for axis %d of the shape %s, %s", index, axis, shape, holds(length));
        }
        items = items.descend(RowPartition.uniform(count(), 1), level, (int) (index < 0 ? index + length : index), 1);
        axis++;
    }

    /** For item {@code i}, keeps value {@code index.applyAsLong(i)} of its row in the next dimension, which it drops. */
    public void lookUp(IntToLongFunction index) {
        RowPartition level = shape.level(axis);
        int[] targets = items.targets();
        Parallel.forChunks(targets.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                int row = targets[i];
                long position = index.applyAsLong(i);
                if (position < 0 || position >= level.length(row)) {
                    String place = level.isUniform() ? "axis " + axis : shape.describeRow(row, axis);
                    throw INVALID_ARGUMENT.of(
                            "index %d is out of range for %s of the shape %s, %s",
                            position, place, shape, holds(level.length(row)));
                }
                targets[i] = level.start(row) + (int) position;
            }
        });
        items = IndexMap.of(targets);
        axis++;
    }

    private static String holds(int length) {
        return length == 0 ? "which is empty" : "whose indices are 0 to " + (length - 1);
    }

    /** Adds a dimension of size 1. */
    public void newAxis() {
        levels.add(RowPartition.uniform(count(), 1));
    }

    /** Adds a dimension that the source does not have: each value of a row is the same source item. */
    public void repeat(RowPartition rows, boolean partitioned) {
        add(rows, partitioned);
        items = items.advance(rows, 0);
    }

    /** Replaces the source's dimensions before {@code depth} by {@code outer}, whose elements are the {@code chosen}. */
    public void jump(int depth, Shape outer, IndexMap chosen) {
        levels.addAll(outer.levels());
        raggedRank = outer.raggedRank();
        hasOuterAxis = outer.rank() > 0;
        items = chosen;
        axis = depth;
    }

    /** From here on no partition is reported as uniform, as after TensorFlow's ragged gather. */
    public void forgetUniform() {
        keepsUniform = false;
    }

    private void advance(RowPartition rows, IndexMap next) {
        boolean partitioned = axis <= shape.raggedRank() && shape.isRagged();
        add(partitioned && !keepsUniform ? rows.asRagged() : rows, partitioned);
        items = next;
        axis++;
    }

    private void add(RowPartition rows, boolean partitioned) {
        levels.add(hasOuterAxis ? rows : RowPartition.uniform(1, rows.nvals()));
        if (partitioned && hasOuterAxis) {
            raggedRank = levels.size() - 1;
        }
        hasOuterAxis = true;
    }

    /** Keeps the remaining dimensions, and takes what was chosen. */
    public Tensor take() {
        return take(shape.rowSplitsDType());
    }

    public Tensor take(DType rowSplitsDType) {
        while (shape.isRagged() && axis <= shape.raggedRank()) {
            keep();
        }
        int width = 1;
        for (; axis < shape.rank(); axis++) {
            levels.add(RowPartition.uniform(Sizes.checked((long) count() * width), shape.dim(axis)));
            width *= shape.dim(axis);
        }
        Shape result = Shape.ofLevels(levels, raggedRank, rowSplitsDType);
        return Moves.take(source, items.withWidth(width), result);
    }
}
