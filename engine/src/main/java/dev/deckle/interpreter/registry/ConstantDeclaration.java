package dev.deckle.interpreter.registry;

import static dev.deckle.interpreter.value.None.NONE;

import dev.deckle.interpreter.Py;
import org.jspecify.annotations.Nullable;

/** A constant on its way to being declared. */
public final class ConstantDeclaration extends Declaration<ConstantDeclaration> {
    private Object value = NONE;

    ConstantDeclaration(String name) {
        super(name);
    }

    /** All sessions share the value, so it must be immutable. */
    public void value(Object constant) {
        value = Py.of(constant);
    }

    @Override
    Entry link(String qualifiedName, @Nullable PyType owner, Registry registry) {
        return new Entry(this, qualifiedName, Entry.Kind.CONSTANT, owner, value);
    }
}
