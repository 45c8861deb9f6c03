package dev.deckle.tensor;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import org.jspecify.annotations.Nullable;

/** Checks each way of writing a row partition down, and turns it into row splits. */
final class RowEncodings {
    private RowEncodings() {}

    static RowPartition fromSplits(long[] splits) {
        if (splits.length == 0) {
            throw INVALID_ARGUMENT.of(
                    "row_splits is empty; it has one entry more than there are rows, so start with 0");
        }
        requireStartAtZero("row_splits", splits);
        requireSorted("row_splits", splits);
        return RowPartition.ofValidSplits(narrow(splits, 0, splits.length));
    }

    static RowPartition fromLengths(long[] lengths) {
        for (int row = 0; row < lengths.length; row++) {
            if (lengths[row] < 0) {
                throw INVALID_ARGUMENT.of(
                        "row_lengths[%d] = %d is negative; use 0 for an empty row", row, lengths[row]);
            }
        }
        return RowPartition.accumulate(narrow(lengths, 1, lengths.length + 1));
    }

    static RowPartition fromStarts(long[] starts, long nvals) {
        requireNotNegative("nvals", nvals);
        int last = starts.length - 1;
        if (last < 0 && nvals > 0) {
            throw INVALID_ARGUMENT.of("row_starts is empty, so there is no row for the %d values; start with 0", nvals);
        }
        requireStartAtZero("row_starts", starts);
        requireSorted("row_starts", starts);
        if (last >= 0 && starts[last] > nvals) {
            throw INVALID_ARGUMENT.of(
                    "row_starts[%d] = %d is past the end of the %d values; a row can start at %d at most",
                    last, starts[last], nvals, nvals);
        }
        int[] splits = narrow(starts, 0, starts.length + 1);
        splits[starts.length] = Sizes.checked(nvals);
        return RowPartition.ofValidSplits(splits);
    }

    static RowPartition fromLimits(long[] limits) {
        if (limits.length > 0) {
            requireNotNegative("row_limits[0]", limits[0]);
        }
        requireSorted("row_limits", limits);
        return RowPartition.ofValidSplits(narrow(limits, 1, limits.length + 1));
    }

    static RowPartition fromRowIds(long[] rowIds, @Nullable Long givenRows) {
        int last = rowIds.length - 1;
        if (last >= 0) {
            requireNotNegative("value_rowids[0]", rowIds[0]);
        }
        requireSorted("value_rowids", rowIds);
        long needed = last < 0 ? 0 : Sizes.checked(rowIds[last]) + 1L;
        long nrows = givenRows == null ? needed : givenRows;
        requireNotNegative("nrows", nrows);
        if (nrows < needed) {
            throw VALUE_ERROR.of(
                    "value_rowids[%d] = %d names a row past the last of nrows = %d; nrows must be at least %d",
                    last, rowIds[last], nrows, needed);
        }
        int[] splits = Sizes.newInts(Sizes.checked(nrows) + 1L);
        for (long row : rowIds) {
            splits[(int) row + 1]++;
        }
        return RowPartition.accumulate(splits);
    }

    static RowPartition fromUniformLength(long length, @Nullable Long nvals, @Nullable Long nrows) {
        requireNotNegative("uniform_row_length", length);
        long rows;
        if (nrows != null) {
            requireNotNegative("nrows", nrows);
            rows = nrows;
        } else if (nvals != null) {
            requireNotNegative("nvals", nvals);
            rows = length == 0 ? 0 : nvals / length;
        } else {
            throw VALUE_ERROR.of(
                    "uniform_row_length = %d does not say how many rows there are; give nvals or nrows", length);
        }
        RowPartition partition = RowPartition.uniform(Sizes.checked(rows), Sizes.checked(length));
        if (nvals != null && partition.nvals() != nvals) {
            throw nrows == null
                    ? INVALID_ARGUMENT.of(
                            "%d values do not fill rows of uniform_row_length = %d; choose a length that divides %d",
                            nvals, length, nvals)
                    : INVALID_ARGUMENT.of(
                            "nrows = %d rows of uniform_row_length = %d hold %d values, but there are %d",
                            rows, length, partition.nvals(), nvals);
        }
        return partition;
    }

    private static void requireNotNegative(String name, long value) {
        if (value < 0) {
            throw INVALID_ARGUMENT.of("%s = %d is negative; it must be 0 or more", name, value);
        }
    }

    private static void requireStartAtZero(String name, long[] entries) {
        if (entries.length > 0 && entries[0] != 0) {
            throw INVALID_ARGUMENT.of("%s[0] = %d, but the first row starts at 0; begin with 0", name, entries[0]);
        }
    }

    private static void requireSorted(String name, long[] entries) {
        for (int i = 1; i < entries.length; i++) {
            if (entries[i] < entries[i - 1]) {
                throw INVALID_ARGUMENT.of(
                        "%s[%d] = %d is less than %s[%d] = %d; %s must never decrease",
                        name, i, entries[i], name, i - 1, entries[i - 1], name);
            }
        }
    }

    private static int[] narrow(long[] entries, int at, int size) {
        int[] narrowed = Sizes.newInts(size);
        for (int i = 0; i < entries.length; i++) {
            narrowed[at + i] = Sizes.checked(entries[i]);
        }
        return narrowed;
    }
}
