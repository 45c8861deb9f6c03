package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads Java's booleans, boxed numbers and strings, each in the dtype of its class. */
enum JavaScalars implements RecordReader.Scalars {
    INSTANCE;

    @Override
    public Buffer toBuffer(List<?> values, @Nullable DType wanted) {
        DType widest = null;
        for (Object value : values) {
            DType own = dtypeOf(value);
            if (widest != null && own != widest && !(own.isNumeric() && widest.isNumeric())) {
                throw VALUE_ERROR.of("a tensor's values have one type, but these mix %s with %s", widest, own);
            }
            widest = widest == null || own.compareTo(widest) > 0 ? own : widest;
        }
        DType dtype = wanted != null ? wanted : widest != null ? widest : DType.FLOAT32;
        Buffer buffer = Buffer.allocate(dtype, values.size());
        for (int i = 0; i < buffer.size(); i++) {
            Object value = values.get(i);
            if (!fits(value, dtype)) {
                throw TYPE_ERROR.of("%s cannot be a value of dtype %s", value, dtype);
            }
            buffer.set(i, value instanceof String text ? Bytes.utf8(text) : value);
        }
        return buffer;
    }

    private static boolean fits(Object value, DType dtype) {
        DType own = dtypeOf(value);
        if (own.isInteger() && dtype.isInteger()) {
            long number = ((Number) value).longValue();
            return number >= dtype.minInteger() && number <= dtype.maxInteger();
        }
        return own == dtype || (own.isNumeric() && dtype.isFloating());
    }

    private static DType dtypeOf(@Nullable Object value) {
        if (value instanceof Integer) {
            return DType.INT32;
        } else if (value instanceof Long) {
            return DType.INT64;
        } else if (value instanceof Float) {
            return DType.FLOAT32;
        } else if (value instanceof Double) {
            return DType.FLOAT64;
        } else if (value instanceof Boolean) {
            return DType.BOOL;
        } else if (value instanceof String || value instanceof Bytes) {
            return DType.STRING;
        }
        throw VALUE_ERROR.of("%s cannot be a tensor's value; a tensor holds numbers, booleans or strings", value);
    }
}
