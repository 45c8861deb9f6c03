package dev.deckle.runtime;

import com.google.common.base.Ascii;
import org.jspecify.annotations.Nullable;

/** A fault in a user's code or data. Its message is written for that user; it carries no Java stack trace. */
public class DeckleException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** A message may quote a value of any size, and it outlives the run that paid for that. */
    private static final int MAX_CHARS = 10_000;

    private final ErrorKind kind;
    private final String detail;
    private transient @Nullable Position position;

    public DeckleException(ErrorKind kind, String detail) {
        super(null, null, false, false);
        this.kind = kind;
        this.detail = Ascii.truncate(detail, MAX_CHARS, "...");
    }

    public ErrorKind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return detail;
    }

    /** Where in the code it arose, when it arose in code. */
    public @Nullable Position position() {
        return position;
    }

    /** Sets the position unless one is set, so that the innermost expression keeps it. */
    public DeckleException at(Position where) {
        if (position == null) {
            position = where;
        }
        return this;
    }

    /** The same error with its place in the data put first, as in "field 'mag': ...". */
    public DeckleException within(String place) {
        DeckleException placed = new DeckleException(kind, place + ": " + detail);
        placed.position = position;
        return placed;
    }
}
