package dev.deckle.interpreter.registry;

import dev.deckle.runtime.Census;
import java.util.function.Function;

/** How an attribute of a type's values is read. */
public record Property(Function<Object, Object> getter) implements Census.Shared {}
