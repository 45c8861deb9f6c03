package dev.deckle.runtime;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import org.jspecify.annotations.Nullable;

/** Python's {@code start:stop:step}. A null bound is left out, and a negative one counts from the end. */
public record Slice(@Nullable Long start, @Nullable Long stop, long step) {
    public static final Slice ALL = new Slice(null, null, 1);
    public static final Slice REVERSED = new Slice(null, null, -1);

    public Slice {
        if (step == 0) {
            throw VALUE_ERROR.of("slice step cannot be zero");
        }
    }

    public static Slice between(long start, long stop) {
        return new Slice(start, stop, 1);
    }

    /** Whether it keeps every item in place, whatever the length. */
    public boolean isAll() {
        return step == 1 && stop == null && (start == null || start == 0);
    }

    /** The first position that it picks from a sequence of {@code length}. */
    public long first(long length) {
        return start == null ? (step > 0 ? 0 : length - 1) : clamp(start, length);
    }

    /** The position at which it stops, which may be -1. */
    public long limit(long length) {
        return stop == null ? (step > 0 ? length : -1) : clamp(stop, length);
    }

    /** How many items it picks. */
    public long count(long length) {
        long distance = step > 0 ? limit(length) - first(length) : first(length) - limit(length);
        if (distance <= 0) {
            return 0;
        }
        return step == 1 ? distance : 1 + Math.abs((distance - 1) / step);
    }

    private long clamp(long index, long length) {
        long low = step > 0 ? 0 : -1;
        return index < 0 ? Math.max(index + length, low) : Math.min(index, length + low);
    }
}
