package dev.deckle.syntax;

import java.math.BigInteger;
import tools.jackson.core.io.NumberInput;

/** Reads the numbers in source text. */
final class NumberLiterals {
    /** As in CPython: reading an int takes time that grows with the square of its length. */
    private static final int MAX_DIGITS = 4300;

    private static final int SAFE_LONG_DIGITS = 18;

    private NumberLiterals() {}

    /** Where the number that starts at {@code start} ends. */
    static int end(String text, int start) {
        int radix = radixAt(text, start);
        if (radix != 10) {
            return digitsEnd(text, start + (text.startsWith("_", start + 2) ? 3 : 2), radix);
        }
        int end = digitsEnd(text, start, 10);
        if (text.startsWith(".", end)) {
            end = digitsEnd(text, end + 1, 10);
        }
        if (text.startsWith("e", end) || text.startsWith("E", end)) {
            int digits = end + (text.startsWith("-", end + 1) || text.startsWith("+", end + 1) ? 2 : 1);
            return isDigitAt(text, digits, 10) ? digitsEnd(text, digits, 10) : end;
        }
        return end;
    }

    private static int radixAt(String text, int start) {
        if (text.charAt(start) != '0' || start + 1 == text.length()) {
            return 10;
        }
        return switch (text.charAt(start + 1)) {
            case 'x', 'X' -> 16;
            case 'o', 'O' -> 8;
            case 'b', 'B' -> 2;
            default -> 10;
        };
    }

    private static int digitsEnd(String text, int start, int radix) {
        int end = start;
        while (isDigitAt(text, end, radix)) {
            end += text.startsWith("_", end + 1) && isDigitAt(text, end + 2, radix) ? 2 : 1;
        }
        return end;
    }

    static boolean isDigitAt(String text, int offset, int radix) {
        return offset < text.length() && text.charAt(offset) < 128 && Character.digit(text.charAt(offset), radix) >= 0;
    }

    static Number value(Span span) {
        String text = span.text().replace("_", "");
        int radix = radixAt(text, 0);
        if (radix == 10 && (text.indexOf('.') >= 0 || text.indexOf('e') >= 0 || text.indexOf('E') >= 0)) {
            return NumberInput.parseDouble(text, true);
        }
        String digits = radix == 10 ? text : text.substring(2);
        if (digits.isEmpty()) {
            throw span.syntaxError("%s must be followed by digits of base %d", text, radix);
        } else if (digits.length() > MAX_DIGITS) {
            throw span.syntaxError("an int may be written with at most %d digits; compute it instead", MAX_DIGITS);
        }
        Number value;
        if (radix <= 10 && digits.length() <= SAFE_LONG_DIGITS) {
            value = Long.valueOf(digits, radix);
        } else {
            value = narrowed(new BigInteger(digits, radix));
        }
        if (radix == 10 && text.charAt(0) == '0' && !value.equals(0L)) {
            throw span.syntaxError("an int may not start with 0; leave the zeros out, or start with 0o for octal");
        }
        return value;
    }

    static Number negated(Number literal) {
        if (literal instanceof Double real) {
            return -real;
        }
        return literal instanceof Long whole && whole != Long.MIN_VALUE
                ? (Number) (-whole)
                : narrowed(new BigInteger(literal.toString()).negate());
    }

    private static Number narrowed(BigInteger value) {
        return value.bitLength() < Long.SIZE ? (Number) value.longValue() : value;
    }
}
