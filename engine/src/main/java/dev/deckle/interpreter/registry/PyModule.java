package dev.deckle.interpreter.registry;

/** A module as a value. */
public final class PyModule extends Namespace {
    PyModule(String name, boolean python) {
        super(name, python);
    }

    @Override
    public String toString() {
        return "<module '" + qualifiedName() + "'>";
    }
}
