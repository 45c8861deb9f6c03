package dev.deckle.backend.http;

/**
 * A request's JSON. {@link BodyArgument} fills a handler's parameter of such a type. Mark the parameter with Swagger's
 * {@code RequestBody}: Spring's would read it with no limit.
 */
public interface Body {}
