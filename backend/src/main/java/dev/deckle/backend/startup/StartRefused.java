package dev.deckle.backend.startup;

/** The options do not allow a start; the message says why in one line. */
public final class StartRefused extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public StartRefused(String reason) {
        super(reason, null, false, false);
    }
}
