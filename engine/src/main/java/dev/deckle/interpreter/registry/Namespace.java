package dev.deckle.interpreter.registry;

import dev.deckle.runtime.Census;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value with declared names inside it: a module or a type. */
public abstract sealed class Namespace implements Census.Shared permits PyModule, PyType {
    final Map<String, Entry> members = new HashMap<>();
    private final String qualifiedName;
    private final boolean python;

    Namespace(String qualifiedName, boolean python) {
        this.qualifiedName = qualifiedName;
        this.python = python;
    }

    public final String qualifiedName() {
        return qualifiedName;
    }

    /** Whether it is Python's own, and so complete, rather than the built part of a larger library. */
    public final boolean isPython() {
        return python;
    }

    public final @Nullable Entry member(String name) {
        return members.get(name);
    }

    /** Every member by its simple name, with aliases and what a type inherits. */
    public final Map<String, Entry> members() {
        return Collections.unmodifiableMap(members);
    }
}
