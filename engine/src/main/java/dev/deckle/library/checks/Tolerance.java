package dev.deckle.library.checks;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

/** How far a float may be from the expected one: {@code absolute + relative * |expected|}. */
public record Tolerance(double relative, double absolute) {
    public static final Tolerance EXACT = new Tolerance(0, 0);

    public Tolerance {
        if (!(relative >= 0 && absolute >= 0)) {
            throw VALUE_ERROR.of("rtol and atol must be 0 or more, not %s and %s", relative, absolute);
        }
    }

    /** NaN matches NaN, and an infinity itself alone. */
    boolean admits(double value, double expected) {
        return Double.isFinite(expected)
                ? value == expected || Math.abs(value - expected) <= absolute + relative * Math.abs(expected)
                : Double.compare(value, expected) == 0;
    }
}
