package dev.deckle.library;

import static java.util.Objects.requireNonNullElse;

import dev.deckle.runtime.Evaluation;
import dev.deckle.tensor.DType;

/**
 * What plain numbers and lists become when nothing gives them a dtype. In code they follow TensorFlow. As the arguments
 * of a REST call they lose no digit, and a list whose rows differ is a ragged tensor.
 */
public final class PlainValues {
    /** Holds the dtype of whole numbers, when values come from JSON. */
    private static final Evaluation.Slot<DType> FROM_JSON = new Evaluation.Slot<>(DType.class);

    private PlainValues() {}

    /** Switches to the rules of a REST call for the rest of the current evaluation. */
    public static void comeFromJson() {
        Evaluation.current().set(FROM_JSON, DType.INT64);
    }

    /** As {@link #comeFromJson}, for an op that takes no integers: JavaScript cannot write 1.0 but as 1. */
    public static void comeFromJsonAsFloats() {
        Evaluation.current().set(FROM_JSON, DType.FLOAT64);
    }

    public static DType integerDType() {
        return requireNonNullElse(Evaluation.current().get(FROM_JSON), DType.INT32);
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
