package dev.deckle.tensor;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.Parallel;
import java.util.Arrays;

/**
 * A flat array of one dtype, at that dtype's own width. Whoever allocates a buffer fills it; once it is in a {@link
 * Tensor} it is shared and must not change.
 *
 * <p>Numbers can be read and written as {@code double} or {@code long} whatever the dtype, and convert as {@code
 * tf.cast} does.
 */
public abstract sealed class Buffer {
    private final DType dtype;
    private final Object array;
    private final int size;

    private Buffer(DType dtype, Object array, int size) {
        this.dtype = dtype;
        this.array = array;
        this.size = size;
    }

    /** A buffer of zeros or empty strings, charged to the budget. */
    public static Buffer allocate(DType dtype, int size) {
        Budget.current().charge(64 + (long) dtype.byteSize() * size);
        return scratch(dtype, size);
    }

    /** Working space of a small, fixed size, which is not charged. */
    public static Buffer scratch(DType dtype, int size) {
        return switch (dtype) {
            case BOOL -> new OfBool(new byte[size]);
            case INT8, UINT8 -> new OfByte(dtype, new byte[size]);
            case INT32 -> wrap(new int[size]);
            case INT64 -> wrap(new long[size]);
            case FLOAT32 -> wrap(new float[size]);
            case FLOAT64 -> wrap(new double[size]);
            case STRING, VARIANT -> {
                Object[] values = new Object[size];
                Arrays.fill(values, Bytes.EMPTY);
                yield wrap(dtype, values);
            }
        };
    }

    public static Buffer wrap(int[] values) {
        return new OfInt(values);
    }

    public static Buffer wrap(long[] values) {
        return new OfLong(values);
    }

    public static Buffer wrap(float[] values) {
        return new OfFloat(values);
    }

    public static Buffer wrap(double[] values) {
        return new OfDouble(values);
    }

    /** A string buffer over {@link Bytes}, or a variant buffer. */
    public static Buffer wrap(DType dtype, Object[] values) {
        return new OfObject(dtype, values);
    }

    public final DType dtype() {
        return dtype;
    }

    public final int size() {
        return size;
    }

    public double getDouble(int index) {
        return (double) getLong(index);
    }

    public abstract long getLong(int index);

    /** An element as a Boolean, Long, Double, Bytes or, for a variant, its content. */
    public Object get(int index) {
        return getLong(index);
    }

    public void setDouble(int index, double value) {
        // What does not fit becomes the least int32, as in TensorFlow on x86.
        setLong(index, value < 0x1p31 ? (int) value : Integer.MIN_VALUE);
    }

    public abstract void setLong(int index, long value);

    /** An integer's value, or a float's raw bits: what {@link #setBits} stores unchanged in the same dtype. */
    public long getBits(int index) {
        return getLong(index);
    }

    public void setBits(int index, long bits) {
        setLong(index, bits);
    }

    /** Stores a value of the kind that {@link #get} returns. */
    public void set(int index, Object value) {
        if (value instanceof Boolean flag) {
            setLong(index, flag ? 1 : 0);
        } else if (value instanceof Long || value instanceof Integer) {
            setLong(index, ((Number) value).longValue());
        } else {
            setDouble(index, ((Number) value).doubleValue());
        }
    }

    /** The array of a bool (0 or 1), int8 or uint8 buffer. */
    public final byte[] bytes() {
        return (byte[]) array;
    }

    public final int[] ints() {
        return (int[]) array;
    }

    public final long[] longs() {
        return (long[]) array;
    }

    public final float[] floats() {
        return (float[]) array;
    }

    public final double[] doubles() {
        return (double[]) array;
    }

    public final Object[] objects() {
        return (Object[]) array;
    }

    /** Copies {@code count} elements into {@code target}, converting them to its dtype. */
    public final void copyTo(int from, Buffer target, int at, int count) {
        if (dtype == target.dtype) {
            System.arraycopy(array, from, target.array, at, count);
        } else {
            Copier.between(dtype, target.dtype).convert(this, from, target, at, count);
        }
    }

    /** Fills {@code target}, from {@code at} on, with the elements that {@code spans} points to. */
    public final void gatherTo(Spans spans, Buffer target, int at) {
        Copier.between(dtype, target.dtype).gather(this, spans, target, at);
    }

    /** Writes the elements that {@code spans} covers to the places in {@code target} that it points to. */
    public final void placeIn(Spans spans, Buffer target) {
        Copier.between(dtype, target.dtype).place(this, spans, target);
    }

    /** Repeats the first element over the whole buffer. */
    public final void fillFromFirst() {
        repeat(0, size);
    }

    /** Repeats the element {@code at} until there are {@code count}. */
    final void repeat(int at, int count) {
        for (int filled = 1; filled < count; filled += Math.min(filled, Spans.BLOCK)) {
            System.arraycopy(array, at, array, at + filled, Math.min(Math.min(filled, Spans.BLOCK), count - filled));
        }
    }

    /** This buffer, or a converted copy. */
    public final Buffer as(DType wanted) {
        if (wanted == dtype) {
            return this;
        } else if (dtype.isObject() || wanted.isObject()) {
            throw TYPE_ERROR.of("values of dtype %s are needed here, not %s", wanted, dtype);
        }
        Buffer converted = allocate(wanted, size);
        Parallel.forChunks(size, (from, to) -> copyTo(from, converted, from, to - from));
        return converted;
    }

    private static final class OfBool extends Buffer {
        OfBool(byte[] values) {
            super(DType.BOOL, values, values.length);
        }

        @Override
        public long getLong(int index) {
            return bytes()[index];
        }

        @Override
        public Object get(int index) {
            return bytes()[index] != 0;
        }

        @Override
        public void setLong(int index, long value) {
            // With no branch, which irregular values would make costly.
            bytes()[index] = (byte) ((value | -value) >>> 63);
        }

        @Override
        public void setDouble(int index, double value) {
            setLong(index, Double.doubleToRawLongBits(value) << 1);
        }
    }

    private static final class OfByte extends Buffer {
        private final int mask;

        OfByte(DType dtype, byte[] values) {
            super(dtype, values, values.length);
            this.mask = dtype == DType.UINT8 ? 0xFF : -1;
        }

        @Override
        public long getLong(int index) {
            return bytes()[index] & mask;
        }

        @Override
        public void setLong(int index, long value) {
            bytes()[index] = (byte) value;
        }
    }

    private static final class OfInt extends Buffer {
        OfInt(int[] values) {
            super(DType.INT32, values, values.length);
        }

        @Override
        public long getLong(int index) {
            return ints()[index];
        }

        @Override
        public void setLong(int index, long value) {
            ints()[index] = (int) value;
        }
    }

    private static final class OfLong extends Buffer {
        OfLong(long[] values) {
            super(DType.INT64, values, values.length);
        }

        @Override
        public long getLong(int index) {
            return longs()[index];
        }

        @Override
        public void setLong(int index, long value) {
            longs()[index] = value;
        }

        @Override
        public void setDouble(int index, double value) {
            longs()[index] = value < 0x1p63 ? (long) value : Long.MIN_VALUE;
        }
    }

    private abstract static sealed class OfReal extends Buffer {
        OfReal(DType dtype, Object array, int size) {
            super(dtype, array, size);
        }

        @Override
        public long getLong(int index) {
            return (long) getDouble(index);
        }

        @Override
        public Object get(int index) {
            return getDouble(index);
        }
    }

    private static final class OfFloat extends OfReal {
        OfFloat(float[] values) {
            super(DType.FLOAT32, values, values.length);
        }

        @Override
        public double getDouble(int index) {
            return floats()[index];
        }

        @Override
        public long getBits(int index) {
            return Float.floatToRawIntBits(floats()[index]);
        }

        @Override
        public void setBits(int index, long bits) {
            floats()[index] = Float.intBitsToFloat((int) bits);
        }

        @Override
        public void setLong(int index, long value) {
            floats()[index] = (float) value;
        }

        @Override
        public void setDouble(int index, double value) {
            floats()[index] = (float) value;
        }
    }

    private static final class OfDouble extends OfReal {
        OfDouble(double[] values) {
            super(DType.FLOAT64, values, values.length);
        }

        @Override
        public double getDouble(int index) {
            return doubles()[index];
        }

        @Override
        public long getBits(int index) {
            return Double.doubleToRawLongBits(doubles()[index]);
        }

        @Override
        public void setBits(int index, long bits) {
            doubles()[index] = Double.longBitsToDouble(bits);
        }

        @Override
        public void setLong(int index, long value) {
            doubles()[index] = (double) value;
        }

        @Override
        public void setDouble(int index, double value) {
            doubles()[index] = value;
        }
    }

    private static final class OfObject extends Buffer {
        OfObject(DType dtype, Object[] values) {
            super(dtype, values, values.length);
        }

        @Override
        public long getLong(int index) {
            throw notNumbers();
        }

        @Override
        public void setLong(int index, long value) {
            throw notNumbers();
        }

        @Override
        public Object get(int index) {
            return objects()[index];
        }

        @Override
        public void set(int index, Object value) {
            objects()[index] = value;
        }

        private RuntimeException notNumbers() {
            return TYPE_ERROR.of("numbers are needed here, but the dtype is %s", dtype());
        }
    }
}
