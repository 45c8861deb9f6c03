package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/** A type of number as binary files pack it, with the narrowest dtype that holds it. */
enum Packed {
    I8('i', 1, DType.INT8),
    U8('u', 1, DType.UINT8),
    I32('i', 4, DType.INT32),
    I64('i', 8, DType.INT64),
    F32('f', 4, DType.FLOAT32),
    F64('f', 8, DType.FLOAT64),
    I16('i', 2, DType.INT32),
    U16('u', 2, DType.INT32),
    U32('u', 4, DType.INT64),
    U64('u', 8, DType.INT64),
    F16('f', 2, DType.FLOAT32);

    private final char kind;
    private final int width;
    private final DType dtype;

    Packed(char kind, int width, DType dtype) {
        this.kind = kind;
        this.width = width;
        this.dtype = dtype;
    }

    /** {@code kind} is NumPy's letter, and {@code width} is in bytes. */
    static Optional<Packed> of(char kind, int width) {
        return Arrays.stream(values())
                .filter(type -> type.kind == kind && type.width == width)
                .findFirst();
    }

    int width() {
        return width;
    }

    DType dtype() {
        return dtype;
    }

    long getLong(ByteBuffer bytes, int index) {
        int at = Math.multiplyExact(index, width);
        long signed = width == 1
                ? bytes.get(at)
                : width == 2 ? bytes.getShort(at) : width == 4 ? bytes.getInt(at) : bytes.getLong(at);
        if (this == U64 && signed < 0) {
            throw VALUE_ERROR.of("%s is too large for int64; save these values as text", Long.toUnsignedString(signed));
        }
        return kind == 'i' ? signed : signed & (-1L >>> (Long.SIZE - Byte.SIZE * width));
    }

    /** Copies {@code count} numbers into {@code target}, which has this type's dtype. */
    void copy(ByteBuffer bytes, int from, int count, Buffer target, int at) {
        switch (this) {
            case I8, U8 -> bytes.get(from, target.bytes(), at, count);
            case I32 -> bytes.asIntBuffer().get(from, target.ints(), at, count);
            case I64 -> bytes.asLongBuffer().get(from, target.longs(), at, count);
            case F32 -> bytes.asFloatBuffer().get(from, target.floats(), at, count);
            case F64 -> bytes.asDoubleBuffer().get(from, target.doubles(), at, count);
            case F16 -> {
                for (int i = 0; i < count; i++) {
                    target.setDouble(at + i, half((int) getLong(bytes, from + i)));
                }
            }
            default -> {
                for (int i = 0; i < count; i++) {
                    target.setLong(at + i, getLong(bytes, from + i));
                }
            }
        }
    }

    private static double half(int bits) {
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        double size = exponent == 0x1F
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : Math.scalb((double) (exponent == 0 ? fraction : fraction | 0x400), Math.max(exponent, 1) - 25);
        return (bits & 0x8000) == 0 ? size : -size;
    }
}
