package dev.deckle.backend.http;

import jakarta.servlet.http.HttpServletRequest;

/** The one place that knows who made a request. A mode with accounts supplies its own as a bean. */
public interface Owners {
    /** Throws a {@link Refusal} with 401 when nobody is signed in. */
    Owner of(HttpServletRequest request);
}
