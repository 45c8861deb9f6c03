package dev.deckle.tensor;

/** A value that can stand wherever a tensor is needed, such as a variable or a NumPy array. */
public interface TensorLike {
    Tensor toTensor();

    /** Whether it takes the dtype of a tensor beside it, as a Python number does. */
    default boolean isFlexible() {
        return false;
    }
}
