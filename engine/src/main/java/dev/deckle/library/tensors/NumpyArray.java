package dev.deckle.library.tensors;

import dev.deckle.ops.Reshaping;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;

/** A dense tensor with NumPy's manners: beside a tensor it takes that tensor's dtype. No gradient reaches through it. */
public final class NumpyArray implements TensorLike {
    private final Tensor values;

    public NumpyArray(Tensor values) {
        this.values = Reshaping.stopGradient(Reshaping.requireDense("a NumPy array", values));
    }

    @Override
    public Tensor toTensor() {
        return values;
    }

    @Override
    public boolean isFlexible() {
        return true;
    }
}
