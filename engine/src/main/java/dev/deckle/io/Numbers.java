package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Sizes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import tools.jackson.core.io.NumberOutput;

/** A column of numbers. Integers become float64 at the first fraction or gap, unless that would change one of them. */
final class Numbers extends Cells {
    private final boolean declared;
    private Buffer values;
    private int size;

    /** For a file that declares no dtype: int64, or float64 if it stays empty. */
    Numbers() {
        this.declared = false;
        this.values = Buffer.scratch(DType.INT64, 4);
    }

    Numbers(DType dtype) {
        this.declared = true;
        this.values = Buffer.scratch(dtype, 0);
    }

    /** As {@link #Numbers()}, with room for a known count, which spares the memory of growing. */
    static Numbers expecting(int count) {
        Numbers numbers = new Numbers();
        numbers.makeRoom(count);
        return numbers;
    }

    void add(long value) {
        if (values.dtype().isFloating()) {
            requireExact(value);
        }
        makeRoom(1);
        values.setLong(size++, value);
    }

    void add(double value) {
        if (values.dtype().isInteger()) {
            for (int i = 0; i < size; i++) {
                requireExact(values.getLong(i));
            }
            values = values.as(DType.FLOAT64);
        }
        makeRoom(1);
        values.setDouble(size++, value);
    }

    void add(Buffer numbers, int index) {
        if (numbers.dtype().isInteger()) {
            add(numbers.getLong(index));
        } else {
            add(numbers.getDouble(index));
        }
    }

    /** Takes an integer beyond int64 if it is a float64, which is how JavaScript writes those below 1e21. */
    void add(BigInteger value) {
        if (value.bitLength() < Long.SIZE) {
            add(value.longValue());
            return;
        }
        double nearest = value.doubleValue();
        BigDecimal written = new BigDecimal(value);
        if (Double.isInfinite(nearest)
                || (written.compareTo(new BigDecimal(nearest)) != 0
                        && written.compareTo(new BigDecimal(NumberOutput.toString(nearest, true))) != 0)) {
            throw VALUE_ERROR.of(
                    "the integer %s is too large for int64, and float64 would change its digits; save it as text",
                    JsonSyntax.brief(value.toString()));
        }
        add(nearest);
    }

    void addAll(Packed type, ByteBuffer bytes, int from, int count) {
        Objects.checkFromIndexSize(from, count, bytes.limit() / type.width());
        if (values.dtype() == type.dtype()) {
            makeRoom(count);
            type.copy(bytes, from, count, values, size);
            size += count;
            return;
        }
        for (int i = from; i < from + count; i++) {
            add(type.getLong(bytes, i));
        }
    }

    /** Whether float64 holds it. */
    static boolean isExact(long value) {
        return value != Long.MAX_VALUE && (long) (double) value == value;
    }

    private static void requireExact(long value) {
        if (!isExact(value)) {
            throw VALUE_ERROR.of(
                    "fractions or gaps make these numbers float64, which would change the digits of %d among them;"
                            + " make them all integers, or save them as text",
                    value);
        }
    }

    private void makeRoom(int count) {
        if (count > values.size() - size) {
            values = copy(values.dtype(), Sizes.checked(Math.max(2L * size, (long) size + count)));
        }
    }

    private Buffer copy(DType dtype, int capacity) {
        Buffer copy = Buffer.allocate(dtype, capacity);
        values.copyTo(0, copy, 0, size);
        return copy;
    }

    Buffer toBuffer() {
        if (size < values.size()) {
            values = copy(size == 0 && !declared ? DType.FLOAT64 : values.dtype(), size);
        }
        return values;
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
        return "NaN, and the dtype is " + values.dtype();
    }

    @Override
    String plural() {
        return "numbers";
    }

    @Override
    Object build(List<RowPartition> levels, boolean denseIfRegular) {
        return tensor(levels, denseIfRegular, toBuffer());
    }
}
