package dev.deckle.tensor;

import java.util.Locale;
import java.util.Optional;

/** The type of a tensor's elements. */
public enum DType {
    BOOL(1),
    INT8(1),
    UINT8(1),
    INT32(4),
    INT64(8),
    FLOAT32(4),
    FLOAT64(8),
    /** Elements are {@link dev.deckle.runtime.Bytes}. */
    STRING(4),
    /** Elements are whole values, such as an encoded ragged tensor. */
    VARIANT(4);

    private final int byteSize;
    private final String label = name().toLowerCase(Locale.ROOT);

    DType(int byteSize) {
        this.byteSize = byteSize;
    }

    /** The dtype that TensorFlow calls {@code name}. */
    public static Optional<DType> named(String name) {
        for (DType dtype : values()) {
            if (dtype.label.equals(name)) {
                return Optional.of(dtype);
            }
        }
        return Optional.empty();
    }

    /** The bytes that an element takes in a buffer; for a string or variant, those of the reference. */
    public int byteSize() {
        return byteSize;
    }

    public boolean isFloating() {
        return this == FLOAT32 || this == FLOAT64;
    }

    public boolean isInteger() {
        return this == INT8 || this == UINT8 || this == INT32 || this == INT64;
    }

    public boolean isNumeric() {
        return isFloating() || isInteger();
    }

    /** Whether elements are objects rather than numbers or booleans. */
    public boolean isObject() {
        return this == STRING || this == VARIANT;
    }

    /** The least value of an integer or bool dtype. */
    public long minInteger() {
        return this == UINT8 || this == BOOL ? 0 : -1L << (8 * byteSize - 1);
    }

    /** The greatest value of an integer or bool dtype. */
    public long maxInteger() {
        return this == BOOL ? 1 : this == UINT8 ? 255 : ~minInteger();
    }

    /** The greatest finite value of a floating dtype. */
    public double maxFinite() {
        return this == FLOAT32 ? Float.MAX_VALUE : Double.MAX_VALUE;
    }

    @Override
    public String toString() {
        return label;
    }
}
