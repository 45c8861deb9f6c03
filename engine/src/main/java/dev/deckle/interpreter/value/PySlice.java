package dev.deckle.interpreter.value;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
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

    /** The step, which is 1 when it is left out and never 0. */
    public long stepSize() {
        Long size = bound(step);
        if (size != null && size == 0) {
            throw VALUE_ERROR.of("slice step cannot be zero");
        }
        return size == null ? 1 : size;
    }

    /** The positions that this picks from a sequence of {@code length}. */
    public PyRange over(long length) {
        long stride = stepSize();
        long low = stride > 0 ? 0 : -1;
        long high = length + low;
        return new PyRange(
                clamp(startIndex(), stride > 0 ? low : high, length, low),
                clamp(stopIndex(), stride > 0 ? high : low, length, low),
                stride);
    }

    private static long clamp(@Nullable Long index, long absent, long length, long low) {
        if (index == null) {
            return absent;
        }
        return index < 0 ? Math.max(index + length, low) : Math.min(index, length + low);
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
