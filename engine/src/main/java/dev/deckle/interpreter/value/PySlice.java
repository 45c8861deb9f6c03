package dev.deckle.interpreter.value;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.runtime.Slice;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Python's {@code slice}. Each part is any value, and {@code None} when it is left out. */
public record PySlice(Object start, Object stop, Object step) {
    /** The start as an integer, or null when it is left out. One past 64 bits is clamped. */
    public @Nullable Long startIndex() {
        return bound(start);
    }

    public @Nullable Long stopIndex() {
        return bound(stop);
    }

    /** The step, which is 1 when it is left out. */
    public long stepSize() {
        Long size = bound(step);

        return size == null ? 1 : size;
    }

    /** The same slice, with its parts as integers. */
    public Slice toSlice() {
        return new Slice(startIndex(), stopIndex(), stepSize());
    }

    /** The positions that this picks from a sequence of {@code length}. */
    public PyRange over(long length) {
        Slice slice = toSlice();
        return new PyRange(slice.first(length), slice.limit(length), slice.step());
    }

    private static @Nullable Long bound(Object part) {
        if (part == NONE) {
            return null;
        } else if (part instanceof BigInteger big) {
            return big.signum() * Long.MAX_VALUE;
        } else if (!Py.isIndex(part)) {
            throw TYPE_ERROR.of("slice indices must be integers or None, not %s", Py.describe(part));
        }
        return Math.max(Py.index(part), -Long.MAX_VALUE);
    }

    @Override
    public String toString() {
        return Py.brief(this);
    }
}
