package dev.deckle.distributions;

import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;

/** Numbers with no dtype of their own, such as a Python list. They take a distribution's, and have no say in it. */
public record PlainNumbers(Tensor toTensor) implements TensorLike {
    @Override
    public boolean isFlexible() {
        return true;
    }
}
