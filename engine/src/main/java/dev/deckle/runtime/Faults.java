package dev.deckle.runtime;

import static dev.deckle.runtime.ErrorKind.INTERNAL_ERROR;
import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;
import static dev.deckle.runtime.ErrorKind.RECURSION_ERROR;

/** Java's failures as the user's errors. */
public final class Faults {
    private Faults() {}

    public static DeckleException of(Throwable failure) {
        if (failure instanceof DeckleException error) {
            return error;
        } else if (failure instanceof StackOverflowError) {
            return new DeckleException(
                    RECURSION_ERROR, "calls or values are nested too deeply; flatten them or use a loop");
        } else if (failure instanceof OutOfMemoryError) {
            return new DeckleException(
                    LIMIT_EXCEEDED, "the server is out of memory; use smaller values, or try again later");
        }
        System.getLogger(Faults.class.getName())
                .log(System.Logger.Level.ERROR, "A bug, met while running code", failure);
        return new DeckleException(
                INTERNAL_ERROR,
                "this is a bug in Deckle, not in the code; the server's log has the details, for a report");
    }
}
