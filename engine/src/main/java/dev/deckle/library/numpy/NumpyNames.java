package dev.deckle.library.numpy;

import dev.deckle.interpreter.registry.Names;

/** Declares {@code np}. */
public final class NumpyNames {
    private NumpyNames() {}

    public static void declare(Names names) {
        Functions np = new Functions(names);
        ArrayTypes.declare(names, np);
        ArrayMembers.declare(names, np);
        ArrayCreation.declare(names, np);
        ArrayMath.declare(names, np);
        ArrayStatistics.declare(np);
        ArrayShapes.declare(np);
        ArraySearch.declare(np);
        ArrayCurves.declare(np);
        ArrayMapping.declare(np);
        ArrayComparison.declare(names, np);
        ArrayAlgebra.declare(names, np);
        ArrayRandom.declare(names);
    }
}
