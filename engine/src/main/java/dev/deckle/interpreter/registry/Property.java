package dev.deckle.interpreter.registry;

import dev.deckle.runtime.Census;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How an attribute of a type's values is read. */
public record Property(Function<Object, Object> getter) implements Census.Shared {}
