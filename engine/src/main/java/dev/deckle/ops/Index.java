package dev.deckle.ops;

import dev.deckle.runtime.Slice;

/** One part of what stands between the brackets in {@code x[...]}. */
public sealed interface Index {
    Index ALL = new Range(Slice.ALL);

    static Index at(long position) {
        return new At(position);
    }

    static Index between(long start, long stop) {
        return new Range(Slice.between(start, stop));
    }

    /** One position, which drops the dimension. A negative one counts from the end. */
    record At(long position) implements Index {}

    /** A slice of each row. */
    record Range(Slice slice) implements Index {}

    /** The parts that use up no one dimension. */
    enum Marker implements Index {
        NEW_AXIS,
        ELLIPSIS
    }
}
