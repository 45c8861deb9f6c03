package dev.deckle.io;

import dev.deckle.io.CellText.Meaning;
import org.jspecify.annotations.Nullable;

/**
 * The commonest cell, read in one pass: a minus sign, up to 15 digits and a decimal mark. Those digits and a power of ten
 * are exact in float64, so their quotient is rounded correctly.
 */
record ShortNumber(Meaning meaning, boolean negative, long digits, int decimals) {
    private static final int MOST_DIGITS = 15;
    private static final double[] POWERS = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    /** Null for any other cell. */
    static @Nullable ShortNumber of(String cell) {
        int length = cell.length();
        int start = length > 0 && cell.charAt(0) == '-' ? 1 : 0;
        if (length == start || length - start > MOST_DIGITS) {
            return null;
        }
        long digits = 0;
        int mark = length;
        for (int i = start; i < length; i++) {
            char c = cell.charAt(i);
            if (c >= '0' && c <= '9') {
                digits = 10 * digits + (c - '0');
            } else if ((c == '.' || c == ',') && mark == length && i > start) {
                mark = i;
            } else {
                return null;
            }
        }
        return new ShortNumber(CellText.ofDigits(cell, start, mark), start > 0, digits, Math.max(0, length - mark - 1));
    }

    /** Adds it as a number whose mark, if it has one, is the decimal mark. */
    void addTo(Numbers numbers) {
        if (meaning == Meaning.INTEGER) {
            numbers.add(negative ? -digits : digits);
        } else {
            double size = digits / POWERS[decimals];
            numbers.add(negative ? -size : size);
        }
    }
}
