package dev.deckle.ops.kernel;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.List;

/** The dtype checks that ops share. Nothing is ever promoted silently. */
public final class DTypes {
    private DTypes() {}

    /** The one dtype of {@code tensors}, of which there is at least one. */
    public static DType common(String what, List<Tensor> tensors) {
        DType dtype = tensors.get(0).dtype();
        for (Tensor tensor : tensors) {
            if (tensor.dtype() != dtype) {
                throw mixed(what, dtype, tensor.dtype());
            }
        }
        return dtype;
    }

    static DeckleException mixed(String what, DType one, DType other) {
        return INVALID_ARGUMENT.of(
                "%s must have one dtype, but one is %s and another is %s; convert one with tf.cast", what, one, other);
    }

    public static void requireFloating(String op, Tensor x) {
        if (!x.dtype().isFloating()) {
            throw new FloatsNeeded(op, x.dtype());
        }
    }

    public static void requireNumeric(String op, Tensor x) {
        if (!x.dtype().isNumeric()) {
            throw refuse(op, "numbers", x.dtype());
        }
    }

    public static void requireInteger(String what, Tensor x) {
        if (!x.dtype().isInteger()) {
            throw refuse(what, "integers", x.dtype());
        }
    }

    public static void requireBool(String what, Tensor x) {
        if (x.dtype() != DType.BOOL) {
            throw refuse(what, "bool values", x.dtype());
        }
    }

    public static DeckleException refuse(String what, String wanted, DType given) {
        return new DeckleException(INVALID_ARGUMENT, refusal(what, wanted, given));
    }

    static String refusal(String what, String wanted, DType given) {
        return what + " takes " + wanted + ", not " + given + (given.isObject() ? "" : "; convert it with tf.cast");
    }
}
