package dev.deckle.library;

import dev.deckle.runtime.Evaluation;
import dev.deckle.tensor.DType;

/**
 * What plain numbers and lists become when nothing gives them a dtype. In code they follow TensorFlow. As the arguments
 * of a REST call they lose no digit, and a list whose rows differ is a ragged tensor.
 */
public final class PlainValues {
    private static final Evaluation.Slot<Boolean> FROM_JSON = new Evaluation.Slot<>(Boolean.class);

    private PlainValues() {}

    /** Switches to the rules of a REST call for the rest of the current evaluation. */
    public static void comeFromJson() {
        Evaluation.current().set(FROM_JSON, true);
    }

    public static DType integerDType() {
        return areFromJson() ? DType.INT64 : DType.INT32;
    }

    public static DType floatDType() {
        return areFromJson() ? DType.FLOAT64 : DType.FLOAT32;
    }

    public static boolean mayBeRagged() {
        return areFromJson();
    }

    private static boolean areFromJson() {
        return Evaluation.current().get(FROM_JSON) != null;
    }
}
