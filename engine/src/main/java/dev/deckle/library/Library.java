package dev.deckle.library;

import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.library.checks.CheckNames;
import dev.deckle.library.data.DataNames;
import dev.deckle.library.distributions.DistributionNames;
import dev.deckle.library.linalg.LinalgNames;
import dev.deckle.library.numpy.NumpyNames;
import dev.deckle.library.plots.PlotNames;
import dev.deckle.library.random.RandomNames;
import dev.deckle.library.sparse.SparseNames;
import dev.deckle.library.strings.PrintingNames;
import dev.deckle.library.strings.StringNames;
import dev.deckle.library.structured.StructuredNames;
import dev.deckle.library.tensors.TensorNames;

/** Holds the one registry of every name that a cell can use. It is built on first use. */
public final class Library {
    private static final Registry STANDARD = build();

    private Library() {}

    public static Registry standard() {
        return STANDARD;
    }

    private static Registry build() {
        Names names = new Names();
        ModuleNames.declare(names);
        SetupNames.declare(names);
        TensorNames.declare(names);
        StringNames.declare(names);
        PrintingNames.declare(names);
        SparseNames.declare(names);
        RandomNames.declare(names);
        NumpyNames.declare(names);
        LinalgNames.declare(names);
        StructuredNames.declare(names);
        PlotNames.declare(names);
        DataNames.declare(names);
        CheckNames.declare(names);
        DistributionNames.declare(names);
        return names.build();
    }
}
