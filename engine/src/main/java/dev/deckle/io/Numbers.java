package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Sizes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import tools.jackson.core.io.NumberOutput;

/** A column of int64 that becomes float64 at its first fraction or gap, unless that would change an integer. */
final class Numbers extends Cells {
    private Buffer values = Buffer.scratch(DType.INT64, 4);
    private int size;

    void add(long value) {
        if (values.dtype() == DType.FLOAT64) {
            requireExact(value);
        }
        makeRoom();
        values.setLong(size++, value);
    }

    void add(double value) {
        if (values.dtype() == DType.INT64) {
            for (int i = 0; i < size; i++) {
                requireExact(values.getLong(i));
            }
            values = values.as(DType.FLOAT64);
        }
        makeRoom();
        values.setDouble(size++, value);
    }

    /** Takes an integer beyond int64 if it is a float64, which is how JavaScript writes those below 1e21. */
    void add(BigInteger value) {
        double nearest = value.doubleValue();
        BigDecimal written = new BigDecimal(value);
        if (Double.isInfinite(nearest)
                || (written.compareTo(new BigDecimal(nearest)) != 0
                        && written.compareTo(new BigDecimal(NumberOutput.toString(nearest, true))) != 0)) {
            throw VALUE_ERROR.of(
                    "the integer %s is too large for int64, and float64 would change its digits; quote it as text",
                    JsonSyntax.brief(value.toString()));
        }
        add(nearest);
    }

    private static void requireExact(long value) {
        if (value == Long.MAX_VALUE || (long) (double) value != value) {
            throw VALUE_ERROR.of(
                    "fractions or gaps make these numbers float64, which would change the digits of %d among them;"
                            + " make them all integers, or quote them as text",
                    value);
        }
    }

    private void makeRoom() {
        if (size == values.size()) {
            values = copy(values.dtype(), Sizes.checked(2L * size));
        }
    }

    private Buffer copy(DType dtype, int capacity) {
        Buffer copy = Buffer.allocate(dtype, capacity);
        values.copyTo(0, copy, 0, size);
        return copy;
    }

    @Override
    int size() {
        return size;
    }

    @Override
    void addGap() {
        add(Double.NaN);
    }

    @Override
    String filler() {
        return "NaN, and the dtype is float64";
    }

    @Override
    String plural() {
        return "numbers";
    }

    @Override
    Object build(List<RowPartition> levels, boolean denseIfRegular) {
        values = copy(size == 0 ? DType.FLOAT64 : values.dtype(), size);
        return tensor(levels, denseIfRegular, values);
    }
}
