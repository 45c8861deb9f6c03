package dev.deckle.syntax;

import org.jspecify.annotations.Nullable;

/**
 * One parameter of a function, whether a cell defines it or the library does.
 *
 * @param defaultText the default as it is written, or null when there is none
 */
public record Parameter(String name, Kind kind, @Nullable String defaultText) {
    /** How a call may give the parameter its value. */
    public enum Kind {
        POSITIONAL_ONLY,
        ORDINARY,
        /** {@code *args}. */
        REST,
        KEYWORD_ONLY,
        /** {@code **kwargs}. */
        KEYWORDS
    }

    public boolean isPositional() {
        return kind == Kind.POSITIONAL_ONLY || kind == Kind.ORDINARY;
    }

    public boolean isRequired() {
        return defaultText == null && kind != Kind.REST && kind != Kind.KEYWORDS;
    }
}
