package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Tensor;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The six ways to write down a row partition, as the factories of both RowPartition and RaggedTensor take them. */
enum RowEncoding {
    ROW_SPLITS("[0, 2, 2, 3]", "where each row starts, and then where the last one ends"),
    ROW_LENGTHS("[2, 0, 1]", "how many values each row has"),
    ROW_STARTS("[0, 2, 2]", "where each row starts"),
    ROW_LIMITS("[2, 2, 3]", "where each row ends"),
    VALUE_ROWIDS("[0, 0, 2]", "the row of each value"),
    UNIFORM_ROW_LENGTH("1", "the one length of all rows");

    /** Python for this encoding of three values. */
    final String example;

    final String meaning;
    final String parameter = name().toLowerCase(Locale.ROOT);

    RowEncoding(String example, String meaning) {
        this.example = example;
        this.meaning = meaning;
    }

    boolean takesRowCount() {
        return this == VALUE_ROWIDS || this == UNIFORM_ROW_LENGTH;
    }

    /** The partition has the dtype of {@code encoded}, or {@code preferred} if that is made of Python's integers. */
    RowPartition read(Object encoded, DType preferred, @Nullable Long nvals, Object nrows) {
        // A NumPy scalar counts as one of Python's integers, though an array keeps its dtype.
        boolean number = encoded instanceof NumpyArray array && array.isScalar();
        Tensor tensor = number ? Operands.tensor(encoded, preferred) : Operands.integers(encoded, preferred);
        int rank = this == UNIFORM_ROW_LENGTH ? 0 : 1;
        if (tensor.rank() != rank) {
            throw VALUE_ERROR.of(
                    "%s must be a %s, but it has the shape %s",
                    parameter, rank == 0 ? "scalar" : "vector", tensor.shape());
        }
        long[] entries = tensor.buffer().as(DType.INT64).longs();
        Long rows = nrows == NONE ? null : Py.index(nrows);
        RowPartition partition = switch (this) {
            case ROW_SPLITS -> RowPartition.fromRowSplits(entries);
            case ROW_LENGTHS -> RowPartition.fromRowLengths(entries);
            case ROW_STARTS -> RowPartition.fromRowStarts(entries, Objects.requireNonNull(nvals));
            case ROW_LIMITS -> RowPartition.fromRowLimits(entries);
            case VALUE_ROWIDS -> RowPartition.fromValueRowIds(entries, rows);
            case UNIFORM_ROW_LENGTH -> RowPartition.fromUniformRowLength(entries[0], nvals, rows);
        };
        return partition.withDType(tensor.dtype());
    }

    /** This encoding of a partition; None for the uniform length of one that has none. */
    Object write(RowPartition rows) {
        return switch (this) {
            case ROW_SPLITS -> rows.rowSplits();
            case ROW_LENGTHS -> rows.rowLengths();
            case ROW_STARTS -> rows.rowStarts();
            case ROW_LIMITS -> rows.rowLimits();
            case VALUE_ROWIDS -> rows.valueRowIds();
            case UNIFORM_ROW_LENGTH -> rows.isUniform() ? Tensor.scalar(rows.dtype(), rows.uniformLength()) : NONE;
        };
    }

    /** The meaning as a sentence. */
    String help() {
        return Character.toUpperCase(meaning.charAt(0)) + meaning.substring(1) + ".";
    }
}
