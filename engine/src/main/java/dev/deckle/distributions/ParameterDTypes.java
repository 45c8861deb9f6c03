package dev.deckle.distributions;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.tensor.DType.FLOAT64;
import static dev.deckle.tensor.DType.INT64;

import dev.deckle.autodiff.Variable;
import dev.deckle.distributions.bijectors.TransformedVariable;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import org.jspecify.annotations.Nullable;

/** Brings the numbers, arrays, tensors and variables given to a family to one float dtype. */
final class ParameterDTypes {
    private ParameterDTypes() {}

    /** That of the float tensors, which must agree; or else the widest among the float arrays. */
    static DType common(Family<?> family, @Nullable Object[] values, DType otherwise) {
        DType firm = null;
        DType flexible = null;
        Parameter decider = null;
        for (int i = 0; i < values.length; i++) {
            Parameter parameter = family.parameters().get(i);
            if (!parameter.isTensor() || !(values[i] instanceof TensorLike like) || like instanceof PlainNumbers) {
                continue;
            }
            DType own = peek(like).dtype();
            if (own.isFloating() && like.isFlexible()) {
                flexible = flexible == FLOAT64 ? flexible : own;
            } else if (own.isFloating() && firm != null && own != firm) {
                throw TYPE_ERROR.of(
                        "%s's %s is %s, but its %s is %s; convert one with tf.cast",
                        family, decider, firm, parameter, own);
            } else if (own.isFloating()) {
                firm = own;
                decider = parameter;
            }
        }
        return firm != null ? firm : flexible != null && family.followsArrays() ? flexible : otherwise;
    }

    /** A tensor, or a variable that is still to be read. */
    static TensorLike convert(Family<?> family, Parameter parameter, Object value, DType dtype) {
        // Rounding a count of trials would move the end of the support.
        boolean mustBeExact = parameter.range().whole();
        if (mustBeExact && value instanceof Long count) {
            return fitted(family, parameter, Tensor.scalar(INT64, (long) count), dtype);
        } else if (value instanceof Number number) {
            return Tensor.scalar(dtype, number.doubleValue());
        } else if (!(value instanceof TensorLike)) {
            throw TYPE_ERROR.of("%s's %s must be a number or a tensor, not %s", family, parameter, value);
        }
        TensorLike like = (TensorLike) value;
        if (like instanceof Variable || like instanceof TransformedVariable) {
            return like;
        }
        Tensor tensor = like.toTensor();
        boolean integersAdapt =
                !mustBeExact && (parameter.kind() == Parameter.Kind.TENSOR || like instanceof PlainNumbers);
        boolean adapts = tensor.dtype().isFloating() || (tensor.dtype().isInteger() && integersAdapt);
        return like.isFlexible() && adapts ? Reshaping.cast(tensor, dtype) : fitted(family, parameter, tensor, dtype);
    }

    static Tensor fitted(Family<?> family, Parameter parameter, Tensor tensor, DType dtype) {
        if (tensor.dtype() == dtype) {
            return tensor;
        } else if (!tensor.dtype().isNumeric()) {
            throw TYPE_ERROR.of("%s's %s must hold numbers, but its dtype is %s", family, parameter, tensor.dtype());
        }
        return parameter.kind() == Parameter.Kind.ANY_TENSOR
                ? tensor
                : Checks.exactly(tensor, dtype, family + "'s " + parameter);
    }

    /** The present value, for its dtype or shape: no tape sees a variable being read. */
    static Tensor peek(TensorLike value) {
        if (value instanceof TransformedVariable) {
            return Recording.unrecorded(value::toTensor);
        }
        return value instanceof Variable variable ? variable.value() : value.toTensor();
    }
}
