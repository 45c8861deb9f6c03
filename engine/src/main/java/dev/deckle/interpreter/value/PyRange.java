package dev.deckle.interpreter.value;

import static dev.deckle.runtime.ErrorKind.OVERFLOW_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import org.jspecify.annotations.Nullable;

/** Python's {@code range}, with bounds that fit 64 bits. */
public record PyRange(long start, long stop, long step) {
    public PyRange {
        if (step == 0) {
            throw VALUE_ERROR.of("range() arg 3 must not be zero");
        }
    }

    public boolean isEmpty() {
        return step > 0 ? start >= stop : start <= stop;
    }

    public long length() {
        if (isEmpty()) {
            return 0;
        }
        long span = step > 0 ? stop - start : start - stop;
        long length = (step == 1 ? span - 1 : Long.divideUnsigned(span - 1, step > 0 ? step : -step)) + 1;
        if (length <= 0) {
            throw OVERFLOW_ERROR.of("%s has too many items to count", this);
        }
        return length;
    }

    public long at(long index) {
        return start + index * step;
    }

    /** Where {@code value} comes in the range, or -1. */
    public long indexOf(long value) {
        if (step > 0 ? value < start || value >= stop : value > start || value <= stop) {
            return -1;
        }
        long distance = step > 0 ? value - start : start - value;
        long stride = step > 0 ? step : -step;
        return Long.remainderUnsigned(distance, stride) == 0 ? Long.divideUnsigned(distance, stride) : -1;
    }

    public PyIterator pyIterator() {
        long length = length();
        return new PyIterator("range_iterator") {
            private long index;

            @Override
            public @Nullable Object next() {
                return index < length ? at(index++) : null;
            }
        };
    }

    @Override
    public String toString() {
        return "range(" + start + ", " + stop + (step == 1 ? "" : ", " + step) + ")";
    }
}
