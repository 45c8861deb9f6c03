package dev.deckle.interpreter.builtins;

import dev.deckle.interpreter.registry.Names;

/** Declares all of Python's own names. */
public final class PythonNames {
    private PythonNames() {}

    public static void declare(Names names) {
        names.type("object", Object.class).help("The type of which every value is an instance.");
        ExceptionTypes.declare(names);
    }
}
