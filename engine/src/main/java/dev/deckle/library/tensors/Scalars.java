package dev.deckle.library.tensors;

import static dev.deckle.runtime.ErrorKind.OVERFLOW_ERROR;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.library.PlainValues;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns Python's bools, numbers and strings into the elements of a buffer, by TensorFlow's rules. */
public final class Scalars {
    private Scalars() {}

    public static boolean isScalar(Object value) {
        return value instanceof Number || value instanceof Boolean || value instanceof String || value instanceof Bytes;
    }

    /** The dtype that {@code tf.constant} gives these values, or null when there are none. */
    public static @Nullable DType infer(List<?> values) {
        DType integer = PlainValues.integerDType();
        DType real = PlainValues.floatDType();
        DType dtype = null;
        for (Object value : values) {
            DType own = dtypeOf(value, integer, real);
            if (dtype != null && own != dtype && !(dtype.isNumeric() && !own.isObject())) {
                throw VALUE_ERROR.of(
                        "a tensor's values have one type, but these mix %s with %s",
                        Py.describe(values.get(0)), Py.describe(value));
            }
            dtype = dtype == null ? own : wider(dtype, own);
        }
        return dtype;
    }

    /** Of two numeric dtypes, the float if there is one, or else the larger. Otherwise the first. */
    static DType wider(DType one, DType other) {
        return one.isNumeric() && other.isNumeric() && other.compareTo(one) > 0 ? other : one;
    }

    private static DType dtypeOf(Object value, DType integer, DType real) {
        if (value instanceof Long number) {
            return number == number.intValue() ? integer : wider(integer, DType.INT64);
        } else if (value instanceof Double) {
            return real;
        } else if (value instanceof Boolean) {
            return DType.BOOL;
        } else if (value instanceof String || value instanceof Bytes) {
            return DType.STRING;
        } else if (value instanceof BigInteger) {
            return wider(integer, DType.INT64);
        }
        throw notAnElement(value);
    }

    /** With no {@code dtype}, it is inferred. No value is cut to fit. */
    public static Buffer toBuffer(List<?> values, @Nullable DType dtype) {
        DType inferred = dtype != null ? dtype : infer(values);
        Buffer buffer = Buffer.allocate(inferred != null ? inferred : PlainValues.floatDType(), values.size());
        Budget budget = Budget.current();
        try (Budget.Hold ignored = budget.hold(buffer)) {
            for (int i = 0; i < buffer.size(); i++) {
                store(values.get(i), buffer, i, budget);
            }
        }
        return buffer;
    }

    private static void store(Object value, Buffer buffer, int index, Budget budget) {
        DType dtype = buffer.dtype();
        if (dtype.isFloating() && value instanceof Number) {
            double number = Py.toDouble(value);
            buffer.setDouble(index, number);
            if (Double.isInfinite(buffer.getDouble(index)) && Double.isFinite(number)) {
                throw OVERFLOW_ERROR.of(
                        "%s does not fit float32, which ends near 3.4e38; use float64", Py.brief(value));
            }
        } else if (dtype.isInteger() && value instanceof Long number) {
            buffer.setLong(index, fitted(number, dtype));
        } else if (dtype.isInteger() && value instanceof BigInteger) {
            throw tooLarge(Py.brief(value), dtype);
        } else if (!dtype.isObject() && value instanceof Boolean) {
            buffer.set(index, value);
        } else if (dtype == DType.STRING && value instanceof String text) {
            budget.charge(32 + 3L * text.length());
            buffer.set(index, Bytes.utf8(text));
        } else if (dtype == DType.STRING && value instanceof Bytes) {
            buffer.set(index, value);
        } else if (isScalar(value)) {
            throw TYPE_ERROR.of(
                    "%s cannot be a value of dtype %s%s",
                    Py.describe(value),
                    dtype,
                    value instanceof Double && dtype.isInteger()
                            ? "; to compute with floats, tf.cast the integers"
                            : "");
        } else {
            throw notAnElement(value);
        }
    }

    static long fitted(long value, DType dtype) {
        if (value < dtype.minInteger() || value > dtype.maxInteger()) {
            throw tooLarge(Long.toString(value), dtype);
        }
        return value;
    }

    private static DeckleException tooLarge(String value, DType dtype) {
        return OVERFLOW_ERROR.of(
                "%s does not fit %s, whose values are %d to %d; use a wider dtype",
                value, dtype, dtype.minInteger(), dtype.maxInteger());
    }

    private static DeckleException notAnElement(Object value) {
        return VALUE_ERROR.of(
                "%s cannot be a tensor's value; a tensor holds numbers, bools or strings", Py.describe(value));
    }
}
