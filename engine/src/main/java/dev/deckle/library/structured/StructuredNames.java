package dev.deckle.library.structured;

import dev.deckle.interpreter.registry.Names;

/** Declares every name of this package. */
public final class StructuredNames {
    private StructuredNames() {}

    public static void declare(Names names) {
        RecordFactories.declare(names);
        RecordMembers.declare(names);
        SpecNames.declare(names);
        SpecMembers.declare(names);
        VariantNames.declare(names);
        RaggedValue.declare(names);
        NestNames.declare(names);
        ControlNames.declare(names);
        FoldNames.declare(names);
        CheckedFunction.declare(names);
        DatasetSources.declare(names);
        DatasetMembers.declare(names);
        DatasetBatching.declare(names);
        DatasetIterator.declare(names);
    }
}
