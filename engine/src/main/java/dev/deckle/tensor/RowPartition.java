package dev.deckle.tensor;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.runtime.Parallel;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a sequence of values into consecutive rows. Row splits are the one stored form; a uniform partition stores none.
 * Every partition is valid: the {@code from...} factories check their input and name the entry that is wrong.
 */
public final class RowPartition {
    private static final int NOT_UNIFORM = -1;

    private final int @Nullable [] splits;
    private final int nrows;
    private final int uniformLength;
    private final DType dtype;

    private RowPartition(int @Nullable [] splits, int nrows, int uniformLength, DType dtype) {
        this.splits = splits;
        this.nrows = nrows;
        this.uniformLength = uniformLength;
        this.dtype = dtype;
    }

    public static RowPartition fromRowSplits(long... rowSplits) {
        return RowEncodings.fromSplits(rowSplits);
    }

    public static RowPartition fromRowLengths(long... rowLengths) {
        return RowEncodings.fromLengths(rowLengths);
    }

    public static RowPartition fromRowStarts(long[] rowStarts, long nvals) {
        return RowEncodings.fromStarts(rowStarts, nvals);
    }

    public static RowPartition fromRowLimits(long... rowLimits) {
        return RowEncodings.fromLimits(rowLimits);
    }

    /** With no {@code nrows}, the last value's row is the last row. */
    public static RowPartition fromValueRowIds(long[] valueRowIds, @Nullable Long nrows) {
        return RowEncodings.fromRowIds(valueRowIds, nrows);
    }

    /** One of {@code nvals} and {@code nrows} is enough. */
    public static RowPartition fromUniformRowLength(long rowLength, @Nullable Long nvals, @Nullable Long nrows) {
        return RowEncodings.fromUniformLength(rowLength, nvals, nrows);
    }

    /** {@code nrows} rows of {@code length} values each; neither may be negative. */
    public static RowPartition uniform(int nrows, int length) {
        Sizes.checked((long) nrows * length);
        return new RowPartition(null, nrows, length, DType.INT64);
    }

    /** Takes over splits that are valid by construction: they start at 0 and never decrease. */
    public static RowPartition ofValidSplits(int[] splits) {
        return new RowPartition(splits, splits.length - 1, NOT_UNIFORM, DType.INT64);
    }

    /** Takes over an array of 0 followed by each row's length, and sums it into splits in place. */
    public static RowPartition accumulate(int[] zeroThenLengths) {
        long total = 0;
        for (int i = 1; i < zeroThenLengths.length; i++) {
            total += zeroThenLengths[i];
            zeroThenLengths[i] = (int) total;
        }
        Sizes.checked(total);
        return ofValidSplits(zeroThenLengths);
    }

    /** Rows whose lengths, none of them negative, a function gives. It may be called on several threads. */
    public static RowPartition ofLengths(int nrows, IntUnaryOperator length) {
        int[] splits = tabulate(nrows + 1, i -> i == 0 ? 0 : length.applyAsInt(i - 1));
        return accumulate(splits);
    }

    public int nrows() {
        return nrows;
    }

    public int nvals() {
        return start(nrows);
    }

    /** Where a row begins; {@code start(nrows())} is where the last one ends. */
    public int start(int row) {
        return splits == null ? row * uniformLength : splits[row];
    }

    public int length(int row) {
        return splits == null ? uniformLength : splits[row + 1] - splits[row];
    }

    public int maxLength() {
        int longest = Math.max(uniformLength, 0);
        for (int row = 0; splits != null && row < nrows; row++) {
            longest = Math.max(longest, length(row));
        }
        return longest;
    }

    /** The row that holds a value. */
    public int rowOf(int value) {
        if (splits == null) {
            return value / uniformLength;
        }
        int low = 0;
        int high = nrows - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (splits[middle + 1] > value) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** Whether the rows are declared to be of one length. Rows that merely happen to be are not uniform. */
    public boolean isUniform() {
        return splits == null;
    }

    /** Whether the rows are of one length, by declaration or by chance. */
    public boolean hasEqualRows() {
        return (long) nrows * maxLength() == nvals();
    }

    /** The declared length of every row, or -1. */
    public int uniformLength() {
        return uniformLength;
    }

    /** The dtype in which the encodings are reported: int32 or int64. */
    public DType dtype() {
        return dtype;
    }

    public RowPartition withDType(DType wanted) {
        if (wanted != DType.INT32 && wanted != DType.INT64) {
            throw TYPE_ERROR.of("a row partition's dtype must be int32 or int64, not %s", wanted);
        }
        return wanted == dtype ? this : new RowPartition(splits, nrows, uniformLength, wanted);
    }

    /** The same rows, no longer declared uniform. */
    public RowPartition asRagged() {
        return splits != null
                ? this
                : ofValidSplits(tabulate(nrows + 1, this::start)).withDType(dtype);
    }

    /** This partition's rows, each holding the values of its rows of {@code inner}. */
    public RowPartition compose(RowPartition inner) {
        if (isUniform() && inner.isUniform()) {
            return uniform(nrows, Sizes.checked((long) uniformLength * inner.uniformLength))
                    .withDType(dtype);
        } else if (inner.uniformLength == 1) {
            return this;
        } else if (uniformLength == 1) {
            return inner.withDType(dtype);
        }
        return ofValidSplits(tabulate(nrows + 1, row -> inner.start(start(row))))
                .withDType(dtype);
    }

    /** The rows {@code from <= i < to}. */
    public RowPartition slice(int from, int to) {
        int first = start(from);
        return (isUniform()
                        ? uniform(to - from, uniformLength)
                        : ofValidSplits(tabulate(to - from + 1, row -> start(from + row) - first)))
                .withDType(dtype);
    }

    /** The first row whose length differs in {@code other}, which has as many rows, or -1. */
    public int firstDifference(RowPartition other) {
        if (splits != null && other.splits != null) {
            return Math.max(Arrays.mismatch(splits, other.splits) - 1, -1);
        }
        int rowsToCompare = isUniform() && other.isUniform() ? Math.min(nrows, 1) : nrows;
        for (int row = 0; row < rowsToCompare; row++) {
            if (length(row) != other.length(row)) {
                return row;
            }
        }
        return -1;
    }

    /** Whether both cut the same rows, whatever their dtypes and whether or not they are declared uniform. */
    public boolean sameRows(RowPartition other) {
        return nrows == other.nrows && firstDifference(other) < 0;
    }

    public Tensor rowSplits() {
        return encoding(tabulate(nrows + 1, this::start));
    }

    public Tensor rowLengths() {
        return encoding(tabulate(nrows, this::length));
    }

    public Tensor rowStarts() {
        return encoding(tabulate(nrows, this::start));
    }

    public Tensor rowLimits() {
        return encoding(tabulate(nrows, row -> start(row + 1)));
    }

    public Tensor valueRowIds() {
        return encoding(valuesToRows().targets());
    }

    /** Maps each value to its row. */
    public IndexMap valuesToRows() {
        return IndexMap.line(nrows, 0, 1).advance(this, 0);
    }

    /** Maps each value to its position in its row. */
    public IndexMap valuesToColumns() {
        return IndexMap.line(nrows, 0, 0).advance(this, 1);
    }

    private Tensor encoding(int[] values) {
        return Tensor.of(Shape.of(values.length), Buffer.wrap(values).as(dtype));
    }

    private static int[] tabulate(int count, IntUnaryOperator entry) {
        int[] values = Sizes.newInts(count);
        Parallel.forChunks(count, (from, to) -> {
            for (int i = from; i < to; i++) {
                values[i] = entry.applyAsInt(i);
            }
        });
        return values;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowPartition that
                && dtype == that.dtype
                && uniformLength == that.uniformLength
                && sameRows(that);
    }

    @Override
    public int hashCode() {
        return 31 * nrows + nvals();
    }

    @Override
    public String toString() {
        return isUniform()
                ? "tf.RowPartition(nrows=" + nrows + ", uniform_row_length=" + uniformLength + ")"
                : "tf.RowPartition(row_splits=" + TensorFormat.arrayStr(rowSplits(), TensorFormat::bytes) + ")";
    }
}
