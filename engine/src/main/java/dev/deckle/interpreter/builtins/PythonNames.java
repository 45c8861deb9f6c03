package dev.deckle.interpreter.builtins;

import dev.deckle.interpreter.registry.Names;

/** Declares all of Python's own names. */
public final class PythonNames {
    private PythonNames() {}

    public static void declare(Names names) {
        CoreTypes.declare(names);
        ExceptionTypes.declare(names);
        NumberTypes.declare(names);
        TextTypes.declare(names);
        SequenceTypes.declare(names);
        DictType.declare(names);
        SetTypes.declare(names);
        Iteration.declare(names);
        Aggregates.declare(names);
        ObjectFunctions.declare(names);
        MathModule.declare(names);
        IntegerMath.declare(names);
        Functools.declare(names);
        CollectionsModule.declare(names);
        OperatorModule.declare(names);
        Itertools.declare(names);
        JsonModule.declare(names);
    }
}
