package dev.deckle.interpreter.registry;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.Py;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A property on its way to being declared. */
public final class PropertyDeclaration<T> extends Declaration<PropertyDeclaration<T>> {
    private final Class<T> receiver;
    private @Nullable Function<Object, Object> getter;

    PropertyDeclaration(String name, Class<T> receiver) {
        super(name);
        this.receiver = receiver;
    }

    /** Its result passes through {@code Py.of}. */
    @CanIgnoreReturnValue
    public PropertyDeclaration<T> get(Function<T, ? extends @Nullable Object> read) {
        getter = self -> Py.of(read.apply(receiver.cast(self)));
        return this;
    }

    @Override
    Entry link(String qualifiedName, @Nullable PyType owner, Registry registry) {
        Property property = new Property(requireNonNull(getter, () -> qualifiedName + " has no getter"));
        return new Entry(this, qualifiedName, Entry.Kind.PROPERTY, owner, property);
    }
}
