package dev.deckle.notebook.view;

import dev.deckle.runtime.DeckleException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A picture shows what a value can tell it, and leaves out what the value refuses. */
final class Attempt {
    private Attempt() {}

    /** Null where {@code question} raises an error that code could catch. A spent budget still ends the run. */
    static <T> @Nullable T orNull(Supplier<@Nullable T> question) {
        try {
            return question.get();
        } catch (DeckleException e) {
            if (e.kind().isCatchable()) {
                return null;
            }
            throw e;
        }
    }
}
