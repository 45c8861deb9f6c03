package dev.deckle.ops.kernel;

import dev.deckle.tensor.Tensor;
import org.jspecify.annotations.Nullable;

/** How one application of a primitive depends on its inputs. */
public interface Rule {
    /**
     * The gradient for one input, made of ordinary ops so that it has a gradient too.
     *
     * @param upstream the gradient for the output, in the output's shape
     * @return as many values as the input has, in any shape; or null where the output does not vary with it
     */
    @Nullable
    Tensor gradient(int input, Tensor upstream);

    /** Which elements of an input and of the output go together, when an index map says so. */
    default @Nullable Link link(int input) {
        return null;
    }
}
