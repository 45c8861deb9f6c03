package dev.deckle.structured;

import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import java.util.List;
import java.util.function.Supplier;

/** Gives a fault its place in a nested value. */
public final class Places {
    private Places() {}

    /** A limit is not about any one place, and so is left as it is. */
    public static DeckleException within(String place, DeckleException e) {
        return e.kind().isCatchable() && e.kind() != ErrorKind.RECURSION_ERROR ? e.within(place) : e;
    }

    /** Runs {@code body}, and puts the field's name before any fault that it finds. */
    public static <T> T inField(String name, Supplier<T> body) {
        try {
            return body.get();
        } catch (DeckleException e) {
            throw within(FieldPaths.describe(List.of(name)), e);
        }
    }
}
