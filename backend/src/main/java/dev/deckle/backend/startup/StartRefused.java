package dev.deckle.backend.startup;

/** The options do not allow a start; the message says why in one line. */
final class StartRefused extends RuntimeException {
    private static final long serialVersionUID = 1L;

    StartRefused(String reason) {
        super(reason, null, false, false);
    }
}
