package dev.deckle.tensor;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;

import dev.deckle.runtime.Budget;

/** The limits on a tensor's size, which keep every index within an {@code int}. */
public final class Sizes {
    public static final int MAX_ELEMENTS = 2_000_000_000;
    public static final int MAX_RANK = 64;

    private Sizes() {}

    /** {@code count} as an int, or a refusal. */
    public static int checked(long count) {
        if (count > MAX_ELEMENTS) {
            throw LIMIT_EXCEEDED.of(
                    "a tensor can have at most %,d values or rows, and this one would have %,d", MAX_ELEMENTS, count);
        }
        return (int) count;
    }

    public static int checkedRank(int rank) {
        if (rank > MAX_RANK) {
            throw LIMIT_EXCEEDED.of("a tensor can have at most %d dimensions, and this one would have more", MAX_RANK);
        }
        return rank;
    }

    /** A new index array, charged to the budget. */
    public static int[] newInts(long count) {
        Budget.current().charge((long) Integer.BYTES * checked(count));
        return new int[(int) count];
    }
}
