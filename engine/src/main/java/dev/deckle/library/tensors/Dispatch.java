package dev.deckle.library.tensors;

import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Applies a tensor op to whatever kind of value it is given, for the ops that also take composite values. */
public final class Dispatch {
    private Dispatch() {}

    /** An op on the outer dimensions of one value. */
    static Object map(Object value, UnaryOperator<Tensor> op) {
        return op.apply(Operands.tensor(value));
    }

    /** An op that joins values along their outer dimensions. */
    static Object join(List<Object> values, Function<List<Tensor>, Tensor> op) {
        return op.apply(Operands.matched(values));
    }

    static Shape shapeOf(Object value) {
        return Operands.tensor(value).shape();
    }
}
