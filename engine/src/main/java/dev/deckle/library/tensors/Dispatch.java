package dev.deckle.library.tensors;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Gathering;
import dev.deckle.ops.Reshaping;
import dev.deckle.structured.Conversions;
import dev.deckle.structured.StructuredOps;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies a tensor op to whatever kind of value it is given, for the ops that also take records. */
public final class Dispatch {
    private Dispatch() {}

    /** An op on the outer dimensions of one value. */
    public static Object map(Object value, UnaryOperator<Tensor> op) {
        return value instanceof StructuredTensor records
                ? StructuredOps.map(records, op)
                : op.apply(Operands.tensor(value));
    }

    /** An op that joins values along their outer dimensions. */
    static Object join(List<Object> values, Function<List<Tensor>, Tensor> op) {
        if (values.stream().noneMatch(Dispatch::isRecords)) {
            return op.apply(Operands.matched(values));
        }
        List<StructuredTensor> parts = new ArrayList<>(values.size());
        for (Object value : values) {
            if (!(value instanceof StructuredTensor records)) {
                throw VALUE_ERROR.of(
                        "structured tensors join only with one another, but values[%d] is %s",
                        parts.size(), Py.describe(value));
            }
            parts.add(records);
        }
        return StructuredOps.join(parts, op);
    }

    static Object expandDims(Object value, int axis) {
        return value instanceof StructuredTensor records
                ? StructuredOps.expandDims(records, axis)
                : Reshaping.expandDims(Operands.tensor(value), axis);
    }

    static Object tile(Object value, int[] multiples) {
        return value instanceof StructuredTensor records
                ? StructuredOps.tile(records, multiples)
                : Gathering.tile(Operands.tensor(value), multiples);
    }

    static boolean isRecords(Object value) {
        return value instanceof StructuredTensor;
    }

    public static Shape shapeOf(Object value) {
        return value instanceof StructuredTensor records
                ? records.shape()
                : Operands.tensor(value).shape();
    }

    /** A tensor with the value's shape and dtype. Records have no dtype, and count as float32. */
    static Tensor like(Object value) {
        return value instanceof StructuredTensor records
                ? Creation.zeros(records.shape(), DType.FLOAT32)
                : Operands.tensor(value);
    }

    /** A tensor or a composite value as it is; anything else converted, to {@code hint} if that is given and fits. */
    public static Object tensorOrComposite(Object value, @Nullable DType hint) {
        Object found = value instanceof TensorLike ? null : Conversions.find(value);
        return found != null ? found : Operands.hinted(value, hint);
    }
}
