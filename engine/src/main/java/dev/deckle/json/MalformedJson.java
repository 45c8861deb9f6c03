package dev.deckle.json;

/** Bytes that are not JSON at all. JSON that is not a value is a {@code DeckleException}. */
public final class MalformedJson extends RuntimeException {
    private static final long serialVersionUID = 1L;

    MalformedJson(String reason) {
        super(reason, null, false, false);
    }
}
