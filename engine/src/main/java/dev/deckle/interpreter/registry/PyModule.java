package dev.deckle.interpreter.registry;

import java.util.Map;

/** A module as a value. */
public final class PyModule extends Namespace {
    PyModule(String name, boolean python) {
        super(name, python);
    }

    /** A copy with these members in place of its own. */
    PyModule with(Map<String, Entry> replaced) {
        PyModule copy = new PyModule(qualifiedName(), isPython());
        copy.members.putAll(members);
        copy.members.putAll(replaced);
        return copy;
    }

    @Override
    public String toString() {
        return "<module '" + qualifiedName() + "'>";
    }
}
