package dev.deckle.library.checks;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;

/** The ways in which a value can differ from the expected one. Their phrases give away nothing of either. */
public enum Mistake {
    TYPE("wrong kind of value"),
    NO_VALUE("None in place of a value"),
    NOT_RAGGED("right values, but dense where a ragged tensor is needed"),
    NOT_DENSE("right values, but ragged where a dense tensor is needed"),
    RAGGED_RANK("right values, wrong ragged rank"),
    DTYPE("wrong dtype"),
    ONLY_DTYPE("right values, wrong dtype"),
    RANK("wrong rank"),
    ONLY_RANK("right values, wrong rank"),
    SHAPE("wrong shape"),
    ONLY_SHAPE("right values, wrong shape"),
    TRANSPOSED("rows and columns are swapped"),
    ROW_COUNT("wrong number of rows"),
    PARTITION("wrong row partition"),
    ONLY_PARTITION("right values, wrong row partition"),
    ORDER("right values, wrong order"),
    SIGN("wrong sign"),
    FACTOR("off by a constant factor"),
    OFFSET("off by a constant amount"),
    NOT_FINITE("NaN or infinity in place of a number"),
    IMPRECISE("close, but not close enough"),
    VALUES("wrong values"),
    LENGTH("wrong number of items"),
    MISSING_FIELD("a field is missing"),
    EXTRA_FIELD("a field too many"),
    SPEC("wrong spec"),
    FAMILY("wrong family"),
    SWAPPED_SHAPES("batch and event shapes are swapped"),
    BATCH_AS_EVENT("a batch axis is in the event shape"),
    EVENT_AS_BATCH("an event axis is in the batch shape"),
    BATCH_SHAPE("wrong batch shape"),
    EVENT_SHAPE("wrong event shape"),
    PARAMETERS("right family and shapes, wrong parameters");

    private final String phrase;

    Mistake(String phrase) {
        this.phrase = phrase;
    }

    public String phrase() {
        return phrase;
    }

    /** Say here what the two values are: this part is for those who may see both. */
    @FormatMethod
    Mismatch of(String format, Object... arguments) {
        return new Mismatch(this, "", String.format(Locale.ROOT, format, arguments));
    }
}
