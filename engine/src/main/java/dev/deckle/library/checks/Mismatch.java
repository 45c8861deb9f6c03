package dev.deckle.library.checks;

import static dev.deckle.runtime.ErrorKind.ASSERTION_ERROR;

import dev.deckle.runtime.DeckleException;

/** The AssertionError of a {@code dk.check} that fails. */
public final class Mismatch extends DeckleException {
    private static final long serialVersionUID = 1L;

    private final Mistake mistake;
    private final String place;
    private final String particulars;

    Mismatch(Mistake mistake, String place, String particulars) {
        super(ASSERTION_ERROR, mistake.phrase() + (place.isEmpty() ? "" : " in " + place) + ": " + particulars);
        this.mistake = mistake;
        this.place = place;
        this.particulars = particulars;
    }

    public Mistake mistake() {
        return mistake;
    }

    /** The same difference, seen from the value that holds this one as {@code part}. */
    Mismatch inside(String part) {
        return new Mismatch(mistake, place.isEmpty() ? part : part + ", " + place, particulars);
    }

    Mismatch as(Mistake other) {
        return new Mismatch(other, place, particulars);
    }
}
