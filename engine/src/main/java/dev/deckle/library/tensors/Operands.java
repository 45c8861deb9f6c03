package dev.deckle.library.tensors;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Converts Python values to tensors. A tensor keeps its dtype. Python numbers, lists of them and NumPy arrays are
 * flexible: they take the dtype that is wanted, when that cuts no value.
 */
public final class Operands {
    private Operands() {}

    /** A dense or ragged tensor, in the value's own dtype. */
    public static Tensor tensor(Object value) {
        return value instanceof TensorLike like ? like.toTensor() : hinted(value, null);
    }

    /** As {@link #tensor(Object)}, for an argument. */
    public static Tensor tensor(Arguments args, String name) {
        return args.get(name) instanceof Tensor tensor ? tensor : args.get(name, Operands::tensor);
    }

    /** A tensor of {@code dtype}, or of its own if that is null. A tensor of another dtype is refused. */
    public static Tensor tensor(Object value, @Nullable DType dtype) {
        Tensor tensor = hinted(value, dtype);
        if (dtype != null && tensor.dtype() != dtype) {
            throw VALUE_ERROR.of(
                    "a tensor of dtype %s is needed, but this one is %s; convert it with tf.cast",
                    dtype, tensor.dtype());
        }
        return tensor;
    }

    public static Tensor dense(Object value) {
        return Reshaping.requireDense("this", tensor(value));
    }

    /** A flexible value takes {@code dtype}, if that is not null; a tensor keeps its own. */
    public static Tensor hinted(Object value, @Nullable DType dtype) {
        if (value instanceof TensorLike like) {
            return like.isFlexible() && dtype != null ? adapted(like.toTensor(), dtype) : like.toTensor();
        } else if (Scalars.isScalar(value)) {
            return Tensor.of(Shape.SCALAR, Scalars.toBuffer(List.of(value), dtype));
        }
        TensorLike inner = firmIn(value);
        if (inner == null) {
            return new Literal(value).toTensor(dtype);
        }
        Tensor packed = packed(value, inner.toTensor().dtype());
        DType own = packed.dtype();
        // As in TensorFlow, a list of tensors is cast to what is wanted, but here only if that loses no fraction.
        return dtype != null && (own.isInteger() ? dtype.isNumeric() : own.isFloating() && dtype == DType.FLOAT64)
                ? adapted(packed, dtype)
                : packed;
    }

    /** Stacks a list that holds tensors, so that gradients reach them. */
    private static Tensor packed(Object value, DType dtype) {
        if (!(value instanceof List<?> items) || firmIn(value) == null) {
            return hinted(value, dtype);
        }
        List<Tensor> parts = new ArrayList<>(items.size());
        try (Budget.Hold ignored = Budget.current().hold(parts)) {
            for (Object item : items) {
                parts.add(Reshaping.requireDense("a list that is to be one tensor", packed(item, dtype)));
            }
            return Joining.stack(parts, 0);
        }
    }

    /** The first tensor in {@code value} that is not flexible. */
    private static @Nullable TensorLike firmIn(Object value) {
        if (value instanceof TensorLike like) {
            return like.isFlexible() ? null : like;
        } else if (!(value instanceof List<?>)) {
            return null;
        }
        Budget budget = Budget.current();
        budget.enter();
        try {
            List<?> items = (List<?>) value;
            budget.poll(items.size());
            for (Object item : items) {
                TensorLike found = item instanceof Number || item instanceof String ? null : firmIn(item);
                if (found != null) {
                    return found;
                }
            }
            return null;
        } finally {
            budget.leave();
        }
    }

    private static Tensor adapted(Tensor array, DType dtype) {
        DType own = array.dtype();
        if (own == dtype) {
            return array;
        } else if (array.size() == 0 && !own.isObject() && !dtype.isObject()) {
            return Reshaping.cast(array, dtype);
        } else if (own.isObject() || !dtype.isNumeric() || (own.isFloating() && !dtype.isFloating())) {
            throw TYPE_ERROR.of("an array of %s cannot be a tensor of dtype %s; convert it with tf.cast", own, dtype);
        } else if (own.isInteger() && dtype.isInteger()) {
            Scalars.fitted((Long) Reductions.min(array, Axes.ALL).item(), dtype);
            Scalars.fitted((Long) Reductions.max(array, Axes.ALL).item(), dtype);
        }
        return Reshaping.cast(array, dtype);
    }

    /** Whether it takes the dtype of a tensor beside it. */
    public static boolean isFlexible(Object value) {
        return firmIn(value) == null;
    }

    /** Whether {@link #tensor} would try to convert it, rather than refuse its type. */
    public static boolean isConvertible(Object value) {
        return value instanceof TensorLike || Scalars.isScalar(value) || Literal.isList(value);
    }

    /** The operands of one op. The flexible ones take the dtype of the first tensor, or else the widest among them. */
    public static List<Tensor> matched(List<?> values) {
        DType dtype = commonDType(values);
        List<Tensor> tensors = new ArrayList<>(values.size());
        try (Budget.Hold ignored = Budget.current().hold(tensors)) {
            for (Object value : values) {
                tensors.add(hinted(value, dtype));
            }
        }
        return tensors;
    }

    public static List<Tensor> matched(Object first, Object second) {
        return first instanceof Tensor left && second instanceof Tensor right
                ? List.of(left, right)
                : matched(List.of(first, second));
    }

    /** The dtype that {@link #matched} gives the flexible values; null when there are no values to tell it by. */
    public static @Nullable DType commonDType(List<?> values) {
        for (Object value : values) {
            if (value instanceof TensorLike like && !like.isFlexible()) {
                return like.toTensor().dtype();
            }
        }
        TensorLike firm = firmIn(values);
        if (firm != null) {
            return firm.toTensor().dtype();
        }
        DType ofArrays = null;
        DType ofNumbers = null;
        for (Object value : values) {
            if (value instanceof TensorLike array) {
                ofArrays = widest(ofArrays, array.toTensor().dtype());
            } else {
                ofNumbers = widest(ofNumbers, new Literal(value).dtype());
            }
        }
        if (ofArrays != null && ofArrays.isInteger() && ofNumbers != null && ofNumbers.isFloating()) {
            return DType.FLOAT64;
        }
        return ofArrays != null ? ofArrays : ofNumbers;
    }

    private static @Nullable DType widest(@Nullable DType one, @Nullable DType other) {
        return one == null ? other : other == null ? one : Scalars.wider(one, other);
    }

    /** Integers, such as indices or row splits. Python's become {@code dtype}; arrays and tensors keep their own. */
    public static Tensor integers(Object value, DType dtype) {
        Tensor tensor =
                value instanceof TensorLike like && like.toTensor().dtype().isInteger()
                        ? like.toTensor()
                        : hinted(value, dtype);
        if (!tensor.dtype().isInteger()) {
            throw TYPE_ERROR.of("integers are needed, not %s", Py.describe(value));
        }
        return tensor;
    }

    /** Indices as int64 or in their own integer dtype. */
    public static Tensor indices(Object value) {
        return integers(value, DType.INT64);
    }
}
