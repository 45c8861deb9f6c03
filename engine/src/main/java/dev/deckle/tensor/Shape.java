package dev.deckle.tensor;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The exact shape of a tensor: row partitions for its outer dimensions, then the dimensions of its flat values. A dense
 * shape has no partitions. This is TensorFlow's {@code DynamicRaggedShape}.
 *
 * <p>Ops see every dimension alike, as a {@linkplain #level level}: a partition with a row for each item of the
 * dimension above. That is how one op serves dense and ragged tensors.
 */
public final class Shape {
    /** What {@link #dim} gives for a dimension whose rows may differ in length. */
    public static final int RAGGED = -1;

    public static final Shape SCALAR = new Shape(List.of(), new int[0]);

    private final List<RowPartition> partitions;
    private final int[] flatDims;
    private final int size;
    /** Its partitions' dtype. With none, it is the dtype in which sizes are reported, and no part of equality. */
    private final DType rowSplitsDType;

    private Shape(List<RowPartition> partitions, int[] flatDims) {
        this(
                partitions,
                flatDims,
                partitions.isEmpty() ? DType.INT64 : partitions.get(0).dtype());
    }

    private Shape(List<RowPartition> partitions, int[] flatDims, DType rowSplitsDType) {
        Sizes.checkedRank(partitions.size() + flatDims.length);
        // Even with no elements, the rows of each dimension must be countable.
        long occupied = 1;
        boolean empty = false;
        for (int dim : flatDims) {
            if (dim < 0) {
                throw INVALID_ARGUMENT.of(
                        "the shape %s has the negative size %d; sizes are 0 or more", Arrays.toString(flatDims), dim);
            }
            occupied = Sizes.checked(occupied * Math.max(dim, 1));
            empty |= dim == 0;
        }
        this.partitions = partitions;
        this.flatDims = flatDims;
        this.rowSplitsDType = rowSplitsDType;
        this.size = empty ? 0 : (int) occupied;
    }

    /** A dense shape. */
    public static Shape of(int... dims) {
        return new Shape(List.of(), dims.clone());
    }

    /**
     * The shape with these levels, outermost first. Levels 1 to {@code raggedRank} become its partitions; each of the
     * others must be uniform or have a single row.
     */
    public static Shape ofLevels(List<RowPartition> levels, int raggedRank, DType rowSplitsDType) {
        if (levels.isEmpty()) {
            return SCALAR;
        }
        RowPartition[] partitions = new RowPartition[raggedRank];
        Arrays.setAll(partitions, i -> levels.get(i + 1).withDType(rowSplitsDType));
        int[] flatDims = new int[levels.size() - raggedRank];
        Arrays.setAll(
                flatDims,
                i -> i == 0
                        ? levels.get(raggedRank).nvals()
                        : levels.get(raggedRank + i).maxLength());
        return new Shape(List.of(partitions), flatDims);
    }

    /** This shape with its outermost dimension cut into {@code rows}. */
    public Shape partitionedBy(RowPartition rows) {
        if (rank() == 0) {
            throw VALUE_ERROR.of("values is a scalar, which cannot be cut into rows; give a list of values");
        }
        if (rows.nvals() != nrows()) {
            throw INVALID_ARGUMENT.of(
                    "the rows hold %d values in all, but values has %d; the last row must end where the values do",
                    rows.nvals(), nrows());
        }
        if (isRagged() && rows.dtype() != rowSplitsDType()) {
            throw VALUE_ERROR.of(
                    "the new row partition is %s, but those of values are %s; use with_row_splits_dtype to match them",
                    rows.dtype(), rowSplitsDType());
        }
        List<RowPartition> all = new ArrayList<>(partitions);
        all.add(0, rows);
        return new Shape(List.copyOf(all), flatDims);
    }

    public int rank() {
        return partitions.size() + flatDims.length;
    }

    /** The number of row partitions, uniform ones included. */
    public int raggedRank() {
        return partitions.size();
    }

    public boolean isRagged() {
        return !partitions.isEmpty();
    }

    /** The number of elements. */
    public int size() {
        return size;
    }

    public int nrows() {
        return isRagged() ? partitions.get(0).nrows() : flatDims[0];
    }

    public List<RowPartition> partitions() {
        return partitions;
    }

    public DType rowSplitsDType() {
        return rowSplitsDType;
    }

    /** The size of a dimension, or {@link #RAGGED}. */
    public int dim(int axis) {
        if (axis == 0) {
            return nrows();
        }
        return axis <= raggedRank() ? partitions.get(axis - 1).uniformLength() : flatDims[axis - raggedRank()];
    }

    public int[] dims() {
        int[] dims = new int[rank()];
        Arrays.setAll(dims, this::dim);
        return dims;
    }

    /** The dimensions of the smallest dense tensor that holds this one. */
    public int[] boundingDims() {
        int[] dims = new int[rank()];
        Arrays.setAll(dims, axis -> level(axis).maxLength());
        return dims;
    }

    /** The number of items that the first {@code depth} dimensions index together. */
    public int count(int depth) {
        if (depth <= raggedRank()) {
            return depth == 0 ? 1 : partitions.get(depth - 1).nrows();
        }
        return product(0, depth - raggedRank());
    }

    /** The number of elements in an item at {@code depth}, below which no dimension may be partitioned. */
    public int itemSize(int depth) {
        return product(depth - raggedRank(), flatDims.length);
    }

    private int product(int from, int to) {
        int product = 1;
        for (int i = from; i < to; i++) {
            product *= flatDims[i];
        }
        return product;
    }

    /** A dimension as a partition, with a row for each item of the dimensions before it. */
    public RowPartition level(int axis) {
        return axis > 0 && axis <= raggedRank()
                ? partitions.get(axis - 1)
                : RowPartition.uniform(count(axis), dim(axis));
    }

    /** Every level, in a new list that the caller may change. */
    public List<RowPartition> levels() {
        List<RowPartition> levels = new ArrayList<>(rank() + 1);
        for (int axis = 0; axis < rank(); axis++) {
            levels.add(level(axis));
        }
        return levels;
    }

    /** A shape with other levels and this one's row splits dtype. */
    public Shape withLevels(List<RowPartition> levels, int raggedRank) {
        return ofLevels(levels, raggedRank, rowSplitsDType());
    }

    /** The same rows with more or fewer of the dimensions partitioned. Those that become dense must be uniform. */
    public Shape withRaggedRank(int raggedRank) {
        for (int axis = raggedRank + 1; axis <= raggedRank(); axis++) {
            if (dim(axis) == RAGGED) {
                throw VALUE_ERROR.of("dimension %d of the shape %s is ragged, so it cannot be made dense", axis, this);
            }
        }
        return raggedRank == raggedRank() ? this : withLevels(levels(), raggedRank);
    }

    public Shape withRowSplitsDType(DType dtype) {
        return new Shape(partitions.stream().map(rows -> rows.withDType(dtype)).toList(), flatDims, dtype);
    }

    /** The same rows with no partition declared uniform, which is how many of TensorFlow's ragged ops report them. */
    public Shape withoutUniformPartitions() {
        return isRagged()
                ? new Shape(partitions.stream().map(RowPartition::asRagged).toList(), flatDims)
                : this;
    }

    /** The shape of the flat values. */
    public Shape flat() {
        return isRagged() || rowSplitsDType != DType.INT64 ? new Shape(List.of(), flatDims) : this;
    }

    /** A ragged shape without its outermost partition. */
    public Shape values() {
        return new Shape(List.copyOf(partitions.subList(1, partitions.size())), flatDims);
    }

    /** The shape of one row. */
    public Shape row(int row) {
        if (!isRagged()) {
            return flatDims.length == 1
                    ? SCALAR
                    : new Shape(List.of(), Arrays.copyOfRange(flatDims, 1, flatDims.length));
        }
        RowPartition[] inner = new RowPartition[partitions.size() - 1];
        int from = partitions.get(0).start(row);
        int to = partitions.get(0).start(row + 1);
        for (int i = 0; i < inner.length; i++) {
            RowPartition level = partitions.get(i + 1);
            inner[i] = level.slice(from, to);
            from = level.start(from);
            to = level.start(to);
        }
        int[] dims = flatDims.clone();
        dims[0] = to - from;
        return new Shape(List.of(inner), dims);
    }

    /** The first element of a row. */
    public int rowStart(int row) {
        int item = row;
        for (int i = 0; i < partitions.size(); i++) {
            item = partitions.get(i).start(item);
        }
        return item * product(1, flatDims.length);
    }

    /** The first {@code rank} dimensions. */
    public Shape prefix(int rank) {
        return withLevels(levels().subList(0, rank), Math.min(raggedRank(), Math.max(rank - 1, 0)));
    }

    /** This shape followed by dense dimensions. */
    public Shape append(int... dims) {
        int[] all = Arrays.copyOf(flatDims, flatDims.length + dims.length);
        System.arraycopy(dims, 0, all, flatDims.length, dims.length);
        return new Shape(partitions, all);
    }

    /** {@code axis} counted from the front; a negative one counts from the back. */
    public int axis(long axis) {
        return axis(axis, rank());
    }

    /** As {@link #axis(long)}, for a result of {@code rank} dimensions. */
    public int axis(long axis, int rank) {
        if (axis < -rank || axis >= rank) {
            throw rank == 0
                    ? INVALID_ARGUMENT.of("axis %d does not exist, because a scalar has no axes", axis)
                    : INVALID_ARGUMENT.of(
                            "axis %d is out of range for the shape %s; use one from %d to %d",
                            axis, this, -rank, rank - 1);
        }
        return (int) (axis < 0 ? axis + rank : axis);
    }

    /** The indices that lead to an item at {@code depth}; at the full rank, to an element. */
    public int[] indexOf(int item, int depth) {
        int[] index = new int[depth];
        for (int axis = depth - 1, position = item; axis >= 0; axis--) {
            RowPartition level = level(axis);
            int row = level.rowOf(position);
            index[axis] = position - level.start(row);
            position = row;
        }
        return index;
    }

    /** Maps each element to its index along {@code axis}. */
    public IndexMap positions(int axis) {
        IndexMap map = level(axis).valuesToColumns();
        for (int inner = axis + 1; inner < rank(); inner++) {
            map = map.advance(level(inner), 0);
        }
        return map;
    }

    /** Names a row of dimension {@code axis} for a message, as "row 2" or "row [0, 2]". */
    public String describeRow(int row, int axis) {
        return axis == 1 ? "row " + row : "row " + Arrays.toString(indexOf(row, axis));
    }

    /** Whether both index the same elements, however their dimensions are declared. */
    public boolean sameRows(Shape other) {
        if (!isRagged() && !other.isRagged()) {
            return Arrays.equals(flatDims, other.flatDims);
        }
        boolean same = rank() == other.rank();
        for (int axis = 0; same && axis < rank(); axis++) {
            same = level(axis).sameRows(other.level(axis));
        }
        return same;
    }

    public StaticShape toStatic() {
        return StaticShape.of(dims());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Shape that
                        && Arrays.equals(flatDims, that.flatDims)
                        && partitions.equals(that.partitions));
    }

    @Override
    public int hashCode() {
        return 31 * partitions.hashCode() + Arrays.hashCode(flatDims);
    }

    @Override
    public String toString() {
        return toStatic().toString();
    }
}
