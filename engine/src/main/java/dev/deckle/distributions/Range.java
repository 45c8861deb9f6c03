package dev.deckle.distributions;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

/** The numbers that a parameter may take, and how a message or the manual says so. NaN is in no range. */
public record Range(double low, boolean includesLow, double high, boolean includesHigh, boolean whole, String text) {
    public static final Range REAL = new Range(NEGATIVE_INFINITY, false, POSITIVE_INFINITY, false, false, "finite");
    public static final Range EXTENDED =
            new Range(NEGATIVE_INFINITY, true, POSITIVE_INFINITY, true, false, "a number or an infinity");
    public static final Range LOGARITHM =
            new Range(NEGATIVE_INFINITY, true, POSITIVE_INFINITY, false, false, "finite or -inf");
    public static final Range POSITIVE = new Range(0, false, POSITIVE_INFINITY, false, false, "positive and finite");
    public static final Range NON_NEGATIVE =
            new Range(0, true, POSITIVE_INFINITY, false, false, "finite and 0 or more");
    public static final Range PROBABILITY = new Range(0, true, 1, true, false, "from 0 to 1");
    public static final Range COUNT = new Range(0, true, 0x1p53, true, true, "a whole number from 0 to 2^53");

    public boolean contains(double x) {
        return (includesLow ? x >= low : x > low)
                && (includesHigh ? x <= high : x < high)
                && (!whole || x == Math.rint(x));
    }
}
