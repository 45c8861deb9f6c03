package dev.deckle.special;

/**
 * b0 + a1 / (b1 + a2 / (b2 + ...)) by Lentz's method, fed a term at a time. Unlike Commons Numbers' it never throws,
 * and the caller's loop stays free of allocation.
 */
final class ContinuedFraction {
    /** Several times what any caller needs; it only ends a fraction whose terms have overflowed. */
    private static final int MAX_TERMS = 2000;

    private double value;
    private double numerators;
    private double denominators;
    private int terms;

    ContinuedFraction(double b0) {
        value = b0;
        numerators = b0;
    }

    /** Takes the next term, and says whether another is needed. */
    boolean add(double a, double b) {
        denominators = 1 / (b + a * denominators);
        numerators = b + a / numerators;
        double change = numerators * denominators;
        value *= change;
        return Math.abs(change - 1) > 0x1p-52 && ++terms < MAX_TERMS;
    }

    double value() {
        return value;
    }
}
