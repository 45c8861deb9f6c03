package dev.deckle.backend.http;

/**
 * Whom a file, session or notebook belongs to. A handler that declares a parameter of this type is given whoever made
 * the request, as {@link Owners} says.
 *
 * @param id stored with what is owned, so it never changes
 */
public record Owner(String id) {
    /** The one person of a server in personal mode. */
    public static final Owner LOCAL = new Owner("local");
}
