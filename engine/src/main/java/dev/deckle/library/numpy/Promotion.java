package dev.deckle.library.numpy;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.PyType;
import dev.deckle.interpreter.value.PyRange;
import dev.deckle.library.tensors.Literal;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.library.tensors.Scalars;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.strings.NumberStrings;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Converts Python values to tensors by NumPy's rules, under which operands widen to a dtype that holds them all. */
final class Promotion {
    private Promotion() {}

    /** In the dtype that {@code np.array} would choose. */
    static Tensor tensor(Object value) {
        if (value instanceof NumpyArray array) {
            return array.toTensor();
        } else if (value instanceof TensorLike like) {
            return Reshaping.stopGradient(Reshaping.requireDense("NumPy", like.toTensor()));
        }
        DType dtype = Objects.requireNonNullElse(naturalDType(value), DType.FLOAT64);
        if (value instanceof List<?> items
                && !items.isEmpty()
                && items.stream().allMatch(TensorLike.class::isInstance)) {
            return Joining.stack(all(items, dtype), 0);
        }
        return Reshaping.requireDense(
                "NumPy", Scalars.isScalar(value) ? scalar(value, dtype) : new Literal(value).toTensor(dtype));
    }

    /** Converted as by {@code astype}, except that a Python int must fit. With no dtype, it keeps its own. */
    static Tensor tensor(Object value, @Nullable DType dtype) {
        if (dtype == null) {
            return tensor(value);
        } else if (value instanceof TensorLike || !dtype.isInteger() || naturalDType(value) != DType.INT64) {
            return cast(tensor(value), dtype);
        }
        return new Literal(value).toTensor(dtype);
    }

    static Tensor cast(Tensor x, DType dtype) {
        if (x.dtype() == DType.STRING && dtype.isNumeric()) {
            return NumberStrings.parse(x, dtype);
        } else if (dtype == DType.STRING && !x.dtype().isObject()) {
            return NumberStrings.shortest(x);
        }
        return Reshaping.cast(x, dtype);
    }

    private static Tensor scalar(Object value, DType dtype) {
        return Tensor.of(Shape.SCALAR, Scalars.toBuffer(List.of(value), dtype));
    }

    /** Floats as they are, and anything else in the least float dtype that holds it. */
    static Tensor floating(Tensor x) {
        return Reshaping.cast(x, widest(x.dtype(), DType.FLOAT32));
    }

    /** Floats as they are, and anything else as float64. */
    static Tensor real(Tensor x) {
        return x.dtype().isFloating() ? x : Reshaping.cast(x, DType.FLOAT64);
    }

    /** The operands of one op, in their common dtype. */
    static List<Tensor> operands(List<?> values) {
        return all(values, commonDType(values));
    }

    static List<Tensor> all(List<?> values, DType dtype) {
        List<Tensor> tensors = new ArrayList<>(values.size());
        try (Budget.Hold ignored = Budget.current().hold(tensors)) {
            for (Object value : values) {
                tensors.add(
                        value instanceof Number && dtype.isNumeric()
                                ? scalar(value, dtype)
                                : Reshaping.cast(tensor(value), dtype));
            }
        }
        return tensors;
    }

    /** A lone Python number widens an array only to another kind: from bool to integer, or to float. */
    static DType commonDType(List<?> values) {
        DType ofArrays = null;
        DType ofNumbers = null;
        for (Object value : values) {
            DType own = Objects.requireNonNullElse(naturalDType(value), DType.FLOAT64);
            if (value instanceof Number) {
                ofNumbers = widest(ofNumbers, own);
            } else {
                ofArrays = widest(ofArrays, own);
            }
        }
        if (ofArrays == null || ofNumbers == null) {
            return ofArrays != null ? ofArrays : Objects.requireNonNullElse(ofNumbers, DType.FLOAT64);
        }
        return ofArrays.isFloating() || (ofArrays.isInteger() && ofNumbers.isInteger())
                ? ofArrays
                : widest(ofArrays, ofNumbers);
    }

    /** Null for lists that hold no value. */
    private static @Nullable DType naturalDType(Object value) {
        if (value instanceof Number || value instanceof PyRange || value instanceof StaticShape) {
            return value instanceof Double ? DType.FLOAT64 : DType.INT64;
        } else if (value instanceof NumpyArray array) {
            return array.dtype();
        } else if (value instanceof TensorLike like) {
            return like.toTensor().dtype();
        } else if (!(value instanceof List<?>)) {
            return Scalars.infer(List.of(value));
        }
        Budget budget = Budget.current();
        budget.enter();
        try {
            DType dtype = null;
            for (Object item : (List<?>) value) {
                DType own = naturalDType(item);
                dtype = own == null ? dtype : widest(dtype, own);
                budget.poll();
            }
            return dtype;
        } finally {
            budget.leave();
        }
    }

    private static DType widest(@Nullable DType one, DType other) {
        if (one == null || one == other) {
            return other;
        } else if (one.isObject() || other.isObject()) {
            throw TYPE_ERROR.of("%s and %s have no dtype in common; convert one with astype", one, other);
        }
        DType narrow = one.compareTo(other) < 0 ? one : other;
        DType wide = narrow == one ? other : one;
        if (wide == DType.FLOAT32 && narrow.byteSize() > 1) {
            return DType.FLOAT64;
        }
        return narrow == DType.INT8 && wide == DType.UINT8 ? DType.INT32 : wide;
    }

    /** Whether the first element of {@code value} is a str, as opposed to bytes. */
    static boolean isText(Object value) {
        Object first = value;
        for (int depth = 0; depth < Sizes.MAX_RANK && first instanceof List<?> items && !items.isEmpty(); depth++) {
            first = items.get(0);
        }
        return first instanceof NumpyArray array ? array.isText() : first instanceof String;
    }

    /** An array as it is, or a new one. */
    static NumpyArray array(Object value) {
        return value instanceof NumpyArray array && !array.isScalar()
                ? array
                : new NumpyArray(tensor(value), false, isText(value));
    }

    /** As {@link Specifiers#dtype}, except that Python's int and float are 64 bits wide. */
    static DType dtype(Object value) {
        String name = value instanceof PyType type ? type.name() : value instanceof String text ? text : "";
        return switch (name) {
            case "int", "i8" -> DType.INT64;
            case "float", "f8" -> DType.FLOAT64;
            case "i4" -> DType.INT32;
            case "f4" -> DType.FLOAT32;
            default -> Specifiers.dtype(value);
        };
    }

    /** The argument {@code dtype}, or null for None. */
    static @Nullable DType dtype(Arguments args) {
        return args.orNull("dtype", Promotion::dtype);
    }

    static DType dtype(Arguments args, DType otherwise) {
        return Objects.requireNonNullElse(dtype(args), otherwise);
    }
}
