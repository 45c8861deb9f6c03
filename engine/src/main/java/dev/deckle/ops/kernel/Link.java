package dev.deckle.ops.kernel;

import dev.deckle.tensor.IndexMap;

/** Pairs the elements of an op's output with those of one input. */
public record Link(Kind kind, IndexMap map) {
    /** Which way the map runs. */
    public enum Kind {
        /** From each output element to the input element of which it is a copy. */
        COPIES,
        /** From each output element to the input element from which it is computed. */
        READS,
        /** From each input element to the output element into which it goes. */
        WRITES
    }
}
