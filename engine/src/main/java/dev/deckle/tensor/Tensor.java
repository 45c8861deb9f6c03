package dev.deckle.tensor;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * An immutable tensor, dense or ragged: a {@link Shape} over one flat {@link Buffer}. The operations are in {@code
 * dev.deckle.ops}.
 *
 * <p>A gradient tape knows a tensor by its {@link #flatValues}, so putting partitions on values or taking them off is
 * free and keeps the gradient.
 */
public final class Tensor implements TensorLike {
    private final Buffer buffer;
    private final @Nullable Tensor flatValues;
    private Shape shape;
    private @Nullable Object source;

    private Tensor(Shape shape, Buffer buffer, @Nullable Tensor flatValues) {
        this.shape = shape;
        this.buffer = buffer;
        this.flatValues = flatValues;
    }

    /** Takes over {@code buffer}. The result is a new tensor, which no tape connects to any other. */
    public static Tensor of(Shape shape, Buffer buffer) {
        if (shape.size() != buffer.size()) {
            throw INVALID_ARGUMENT.of(
                    "the shape %s holds %d values, but there are %d", shape, shape.size(), buffer.size());
        }
        Tensor flat = new Tensor(shape.flat(), buffer, null);
        return shape.isRagged() ? new Tensor(shape, buffer, flat) : flat;
    }

    public static Tensor scalar(DType dtype, double value) {
        Buffer buffer = Buffer.allocate(dtype, 1);
        buffer.setDouble(0, value);
        return of(Shape.SCALAR, buffer);
    }

    public static Tensor scalar(DType dtype, long value) {
        Buffer buffer = Buffer.allocate(dtype, 1);
        buffer.setLong(0, value);
        return of(Shape.SCALAR, buffer);
    }

    public static Tensor scalar(boolean value) {
        return scalar(DType.BOOL, value ? 1 : 0);
    }

    public static Tensor scalar(Bytes value) {
        return of(Shape.SCALAR, Buffer.wrap(DType.STRING, new Object[] {value}));
    }

    public static Tensor vector(int... values) {
        return of(Shape.of(values.length), Buffer.wrap(values.clone()));
    }

    public static Tensor vector(long... values) {
        return of(Shape.of(values.length), Buffer.wrap(values.clone()));
    }

    public static Tensor vector(float... values) {
        return of(Shape.of(values.length), Buffer.wrap(values.clone()));
    }

    public static Tensor vector(double... values) {
        return of(Shape.of(values.length), Buffer.wrap(values.clone()));
    }

    public static Tensor vector(String... values) {
        Object[] encoded = Arrays.stream(values).map(Bytes::utf8).toArray();
        return of(Shape.of(values.length), Buffer.wrap(DType.STRING, encoded));
    }

    /** Ragged rows of float64. */
    public static Tensor ragged(double[]... rows) {
        return vector(Doubles.concat(rows)).partitionedBy(RowPartition.ofLengths(rows.length, row -> rows[row].length));
    }

    /** Ragged rows of int64. */
    public static Tensor ragged(long[]... rows) {
        return vector(Longs.concat(rows)).partitionedBy(RowPartition.ofLengths(rows.length, row -> rows[row].length));
    }

    public static Tensor ragged(String[]... rows) {
        return vector(Arrays.stream(rows).flatMap(Arrays::stream).toArray(String[]::new))
                .partitionedBy(RowPartition.ofLengths(rows.length, row -> rows[row].length));
    }

    /** A dense float64 matrix of rows that are equally long. */
    public static Tensor matrix(double[]... rows) {
        Tensor all = ragged(rows);
        return of(
                NestedLists.shape(
                        all.shape.levels(), StaticShape.ofRank(2), 0, "Tensor.ragged takes rows of any lengths"),
                all.buffer);
    }

    /** A scalar of this tensor's dtype, for formulas. */
    public Tensor like(double value) {
        return scalar(dtype(), value);
    }

    @Override
    public Tensor toTensor() {
        return this;
    }

    /** What it is the value of, such as a coercible distribution; null for nearly every tensor. */
    public @Nullable Object source() {
        return source;
    }

    /** Sets the {@link #source} of a tensor that has just been made, and returns it. */
    public Tensor tracedTo(Object owner) {
        source = owner;
        return this;
    }

    public DType dtype() {
        return buffer.dtype();
    }

    public Shape shape() {
        return shape;
    }

    public int rank() {
        return shape.rank();
    }

    public int size() {
        return shape.size();
    }

    public boolean isRagged() {
        return flatValues != null;
    }

    public int raggedRank() {
        return shape.raggedRank();
    }

    /** The elements in row-major order, for reading only. */
    public Buffer buffer() {
        return buffer;
    }

    /** The dense tensor under all partitions; a dense tensor is its own. */
    public Tensor flatValues() {
        return flatValues == null ? this : flatValues;
    }

    /** A ragged tensor's outermost partition. */
    public RowPartition rowPartition() {
        return shape.partitions().get(0);
    }

    /** A ragged tensor without its outermost partition. */
    public Tensor values() {
        return raggedRank() == 1 ? flatValues() : new Tensor(shape.values(), buffer, flatValues);
    }

    /** The ragged tensor whose values are this tensor, cut into {@code rows}. */
    public Tensor partitionedBy(RowPartition rows) {
        return new Tensor(shape.partitionedBy(rows), buffer, flatValues());
    }

    /** As {@link #partitionedBy(RowPartition)} for several partitions, outermost first. */
    public Tensor partitionedBy(List<RowPartition> nested) {
        Tensor result = this;
        for (int i = nested.size() - 1; i >= 0; i--) {
            result = result.partitionedBy(nested.get(i));
        }
        return result;
    }

    /** This tensor's partitions over other values. */
    public Tensor withFlatValues(Tensor newValues) {
        return newValues.partitionedBy(shape.partitions());
    }

    public Tensor withRowSplitsDType(DType dtype) {
        return isRagged() ? new Tensor(shape.withRowSplitsDType(dtype), buffer, flatValues) : this;
    }

    /**
     * Checks {@code declared} against the rows, and from then on reports the sizes that it gives as uniform. This is
     * TensorFlow's {@code _set_shape}, and the one change in place: it adds knowledge, and moves no value or row.
     */
    public void declareShape(StaticShape declared) {
        StaticShape merged = shape.toStatic().mergeWith(declared);
        List<RowPartition> levels = shape.levels();
        for (int axis = 1; axis <= raggedRank(); axis++) {
            RowPartition rows = levels.get(axis);
            if (merged.dim(axis) != StaticShape.NONE) {
                levels.set(axis, RowPartition.uniform(rows.nrows(), merged.dim(axis)));
                int row = rows.firstDifference(levels.get(axis));
                if (row >= 0) {
                    throw VALUE_ERROR.of(
                            "the shape %s gives dimension %d the size %d, but %s has %d values; use None for it",
                            declared, axis, merged.dim(axis), shape.describeRow(row, axis), rows.length(row));
                }
            }
        }
        shape = shape.withLevels(levels, raggedRank());
    }

    /** The one element of a tensor that has only one, as {@link Buffer#get} gives it. */
    public Object item() {
        if (size() != 1) {
            throw VALUE_ERROR.of("one value is needed here, but the tensor has %d, in the shape %s", size(), shape);
        }
        return buffer.get(0);
    }

    public double[] toDoubleArray() {
        return dtype() == DType.FLOAT64
                ? buffer.doubles().clone()
                : buffer.as(DType.FLOAT64).doubles();
    }

    public long[] toLongArray() {
        return dtype() == DType.INT64
                ? buffer.longs().clone()
                : buffer.as(DType.INT64).longs();
    }

    /** The elements as nested lists of what {@link Buffer#get} gives; for a scalar, the element. */
    public Object toList() {
        return toNested(buffer::get, row -> row);
    }

    /** Builds nested rows from the inside out: {@code element} takes a flat index, {@code row} a new list of items. */
    public Object toNested(IntFunction<Object> element, Function<List<Object>, Object> row) {
        Budget budget = Budget.current();
        long rows = 0;
        for (int depth = 0; depth < rank(); depth++) {
            rows += shape.count(depth);
        }
        budget.charge(24L * size() + 64 * rows);
        return nest(shape.levels(), 0, 0, element, row, budget);
    }

    private static Object nest(
            List<RowPartition> levels,
            int axis,
            int item,
            IntFunction<Object> element,
            Function<List<Object>, Object> row,
            Budget budget) {
        budget.poll();
        if (axis == levels.size()) {
            return element.apply(item);
        }
        RowPartition level = levels.get(axis);
        List<Object> items = new ArrayList<>(level.length(item));
        for (int i = level.start(item); i < level.start(item + 1); i++) {
            items.add(nest(levels, axis + 1, i, element, row, budget));
        }
        return row.apply(items);
    }

    /** As TensorFlow prints it. */
    @Override
    public String toString() {
        return TensorFormat.str(this);
    }
}
