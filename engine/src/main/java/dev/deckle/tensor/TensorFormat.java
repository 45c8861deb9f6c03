package dev.deckle.tensor;

/** Tensors as text. */
public final class TensorFormat {
    private TensorFormat() {}

    public static String str(Tensor tensor) {
        return tensor.isRagged()
                ? "<tf.RaggedTensor " + tensor.toList() + ">"
                : "tf.Tensor(" + tensor.toList() + ", shape=" + tensor.shape() + ", dtype=" + tensor.dtype() + ")";
    }

    public static String repr(Tensor tensor) {
        return str(tensor);
    }
}
