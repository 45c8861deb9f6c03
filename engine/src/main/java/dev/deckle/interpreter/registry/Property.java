package dev.deckle.interpreter.registry;

import dev.deckle.runtime.Census;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How an attribute of a type's values is read and, if it can be, assigned. */
public record Property(
        Function<Object, Object> getter, @Nullable BiConsumer<Object, Object> setter) implements Census.Shared {}
