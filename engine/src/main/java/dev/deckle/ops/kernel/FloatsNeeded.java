package dev.deckle.ops.kernel;

import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import dev.deckle.tensor.DType;

/** An op that takes only floats was given another dtype. */
public final class FloatsNeeded extends DeckleException {
    private static final long serialVersionUID = 1L;

    FloatsNeeded(String op, DType given) {
        super(ErrorKind.INVALID_ARGUMENT, DTypes.refusal(op, "float32 or float64", given));
    }
}
