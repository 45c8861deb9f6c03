package dev.deckle.backend.notebooks;

/** A request's JSON. {@link BodyArgument} fills a handler's parameter of such a type. */
interface Body {}
