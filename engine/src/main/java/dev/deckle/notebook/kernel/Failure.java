package dev.deckle.notebook.kernel;

import static dev.deckle.runtime.ErrorKind.CANCELLED;
import static dev.deckle.runtime.ErrorKind.INTERNAL_ERROR;
import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;

import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import dev.deckle.runtime.Position;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why a cell has no value.
 *
 * @param error Python's or TensorFlow's name for the error, or {@link #WAITING}
 * @param position its source is the id of a cell
 * @param waitsFor the failed cell that this one needs
 */
public record Failure(
        String error,
        String detail,
        @Nullable Position position,
        @Nullable String waitsFor) {
    public static final String WAITING = "Waiting";

    public static Failure of(DeckleException fault) {
        return new Failure(fault.kind().pythonName(), fault.getMessage(), fault.position(), null);
    }

    Failure at(@Nullable Position where) {
        return new Failure(error, detail, where, waitsFor);
    }

    /** Whether the same run might end otherwise another time. */
    boolean isAccident() {
        return Stream.of(CANCELLED, LIMIT_EXCEEDED, INTERNAL_ERROR)
                .map(ErrorKind::pythonName)
                .anyMatch(error::equals);
    }
}
