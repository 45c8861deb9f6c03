package dev.deckle.ops;

import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;

/** Numbers as longs that are ordered as they are, so that one loop compares every dtype. NaN is the greatest. */
final class Keys {
    static final long NAN = of(Double.NaN);

    private Keys() {}

    /** In a new array. */
    static long[] of(Buffer values) {
        Buffer keys = Buffer.allocate(DType.INT64, values.size());
        Parallel.forChunks(values.size(), (from, to) -> write(values, from, keys, from, to - from));
        return keys.longs();
    }

    static void write(Buffer values, int from, Buffer keys, int at, int count) {
        if (!values.dtype().isFloating()) {
            values.copyTo(from, keys, at, count);
            return;
        }
        long[] out = keys.longs();
        for (int i = 0; i < count; i++) {
            out[at + i] = of(values.getDouble(from + i));
        }
    }

    private static long of(double value) {
        // Adding zero turns -0.0 into 0.0.
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }

    /** All ones if {@code x < y}, or else 0. On data in no order, a branch would be mispredicted half of the time. */
    static long less(long x, long y) {
        long difference = x - y;
        return (difference ^ ((x ^ y) & (difference ^ x))) >> 63;
    }
}
