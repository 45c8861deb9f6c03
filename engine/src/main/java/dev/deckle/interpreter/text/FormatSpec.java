package dev.deckle.interpreter.text;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.number.Arithmetic;
import dev.deckle.interpreter.number.Ints;
import dev.deckle.interpreter.protocol.Conversions;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.FloatText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What follows the colon in a field, as in {@code >10,.2f}. A character that is left out is {@link #UNSET}, and a
 * precision -1.
 */
public record FormatSpec(
        int fill,
        char align,
        char sign,
        boolean positiveZero,
        boolean alternate,
        boolean zeros,
        int width,
        char grouping,
        int precision,
        char type) {
    static final char UNSET = 0;

    private static final Pattern SYNTAX =
            Pattern.compile("(?:(.)?([<>=^]))?([-+ ])?(z)?(#)?(0)?(\\d*+)([,_])?(?:\\.(\\d++))?(.)?", Pattern.DOTALL);
    private static final int DEFAULT_PRECISION = 6;

    private static final int SHORT_SPEC = 16;

    /** A loop uses the same few specs again and again. Entries are immutable, so threads may race to replace one. */
    private static final @Nullable Parsed[] RECENT = new Parsed[64];

    private record Parsed(String text, FormatSpec spec) {}

    /** Formats a str, bool, int or float. */
    public static String apply(Object value, String spec) {
        if (spec.isEmpty()) {
            return Py.str(value);
        }
        FormatSpec parsed = spec.length() <= SHORT_SPEC ? remembered(spec, value) : parse(spec, value);
        if (value instanceof String text) {
            return parsed.text(text);
        }
        Number number = Conversions.real(value);
        return number instanceof Double || "eEfFgG%".indexOf(parsed.type) >= 0
                ? parsed.real(Py.toDouble(number))
                : parsed.integer(number, 1);
    }

    private static FormatSpec remembered(String spec, Object value) {
        int slot = spec.hashCode() & (RECENT.length - 1);
        Parsed known = RECENT[slot];
        if (known == null || !known.text().equals(spec)) {
            known = new Parsed(spec, parse(spec, value));
            RECENT[slot] = known;
        }
        return known.spec();
    }

    private static FormatSpec parse(String spec, Object value) {
        Budget.current().poll(spec.length());
        Matcher parts = SYNTAX.matcher(spec);
        if (!parts.matches()) {
            throw Errors.hinted(
                    VALUE_ERROR,
                    "Invalid format specifier " + Py.brief(spec) + " for object of type '" + Py.typeName(value) + "'",
                    "its parts come in the order [align][sign][0][width][,][.precision][type], as in >+10,.2f");
        }
        boolean zeros = parts.group(6) != null;
        return new FormatSpec(
                parts.group(1) != null ? parts.group(1).codePointAt(0) : zeros ? '0' : ' ',
                letter(parts.group(2)),
                letter(parts.group(3)),
                parts.group(4) != null,
                parts.group(5) != null,
                zeros,
                count(parts.group(7)),
                letter(parts.group(8)),
                parts.group(9) == null ? -1 : count(parts.group(9)),
                letter(parts.group(10)));
    }

    private static char letter(@Nullable String part) {
        return part == null ? UNSET : part.charAt(0);
    }

    /** A width or precision. */
    static int count(String digits) {
        if (digits.length() > 9) {
            throw VALUE_ERROR.of("Too many decimal digits in format string");
        }
        return digits.isEmpty() ? 0 : Integer.parseInt(digits);
    }

    String text(String text) {
        if (type != UNSET && type != 's') {
            throw unknownType("str", "convert it to a number first, with float() or int()");
        } else if (sign != UNSET || alternate || positiveZero || grouping != UNSET || align == '=') {
            throw VALUE_ERROR.of("a sign, '#', '=' or ',' is not allowed in the format of a str");
        }
        return pad("", precision < 0 ? text : CodePoints.slice(text, new PySlice(NONE, (long) precision, NONE)), '<');
    }

    String integer(Number value, int leastDigits) {
        int radix = switch (type) {
            case UNSET, 'd', 'n', 'c' -> 10;
            case 'b' -> 2;
            case 'o' -> 8;
            case 'x', 'X' -> 16;
            default -> throw unknownType("int", "use d, or f for a fixed number of decimals");
        };
        if (precision >= 0 || positiveZero) {
            throw Errors.hinted(
                    VALUE_ERROR,
                    (positiveZero ? "Negative zero coercion (z)" : "Precision")
                            + " not allowed in integer format specifier",
                    "end the format with f, as in .2f");
        } else if (grouping != UNSET && (type == 'n' || type == 'c' || (grouping == ',' && radix != 10))) {
            throw VALUE_ERROR.of("Cannot specify '%c' with '%c'.", grouping, type);
        } else if (type == 'c') {
            return pad("", CodePoints.checkedCharacter(Py.index(value)), '>');
        }
        String digits = Ints.digits(Arithmetic.abs(value), radix);
        digits = CodePoints.padding("0", leastDigits - (long) digits.length())
                + (type == 'X' ? Ascii.toUpperCase(digits) : digits);
        return number(
                signOf(Ints.signum(value) < 0) + (alternate && radix != 10 ? "0" + type : ""),
                digits,
                "",
                radix == 10 ? 3 : 4);
    }

    String real(double value) {
        if (type != UNSET && "eEfFgGn%".indexOf(type) < 0) {
            throw unknownType("float", "use f, e or g, or convert it with int() or round()");
        } else if (type == 'n' && grouping != UNSET) {
            throw VALUE_ERROR.of("Cannot specify '%c' with 'n'.", grouping);
        }
        double magnitude = Math.abs(type == '%' ? value * 100 : value);
        String text = Double.isFinite(magnitude) ? finite(magnitude) : FloatText.repr(magnitude);
        text = type == '%' ? text + "%" : Ascii.isUpperCase(type) ? Ascii.toUpperCase(text) : text;
        boolean roundsToZero = positiveZero
                && Double.isFinite(magnitude)
                && CharMatcher.inRange('1', '9').matchesNoneOf(text);
        int whole = 0;
        while (NumberText.isDigit(text, whole)) {
            whole++;
        }
        return number(
                signOf(FloatText.isNegative(value) && !roundsToZero),
                text.substring(0, whole),
                text.substring(whole),
                3);
    }

    private String finite(double magnitude) {
        int places = precision < 0 ? DEFAULT_PRECISION : precision;
        Budget.current().poll(32);
        return switch (type) {
            case 'f', 'F', '%' -> FloatText.fixed(magnitude, places, alternate);
            case 'e', 'E' -> FloatText.scientific(magnitude, places, alternate);
            default ->
                type == UNSET && precision < 0
                        ? withPoint(FloatText.repr(magnitude))
                        : FloatText.general(magnitude, Math.max(1, places), alternate, type == UNSET);
        };
    }

    private String withPoint(String repr) {
        return alternate && repr.indexOf('.') < 0 ? repr.replace("e", ".e") : repr;
    }

    private String signOf(boolean negative) {
        return negative ? "-" : sign == '+' || sign == ' ' ? String.valueOf(sign) : "";
    }

    private String number(String prefix, String digits, String rest, int groupSize) {
        char usual = zeros ? '=' : '>';
        if (grouping == UNSET || digits.isEmpty()) {
            return pad(prefix, digits + rest, usual);
        }
        // Leading zeros are grouped like any other digits.
        int room = fill == '0' && (align == UNSET ? usual : align) == '=' ? width - prefix.length() - rest.length() : 0;
        String filled = CodePoints.padding("0", room - (room - 1L) / (groupSize + 1) - digits.length()) + digits;
        TextBuilder grouped = new TextBuilder();
        for (int from = 0, to = (filled.length() - 1) % groupSize + 1;
                from < filled.length();
                from = to, to += groupSize) {
            (from == 0 ? grouped : grouped.appendCodePoint(grouping)).append(filled, from, to);
        }
        return pad(prefix, grouped + rest, usual);
    }

    private String pad(String prefix, String body, char usualAlign) {
        long missing = width == 0
                ? 0
                : (long) width - prefix.length() - CodePoints.of(body).length();
        if (missing <= 0) {
            return CodePoints.concat(prefix, body);
        }
        char side = align == UNSET ? usualAlign : align;
        long before = side == '<' ? 0 : side == '^' ? missing / 2 : missing;
        String filler = Character.toString(fill);
        String left = CodePoints.padding(filler, before);
        return CodePoints.concat(
                side == '=' ? prefix + left : left + prefix, body + CodePoints.padding(filler, missing - before));
    }

    private DeckleException unknownType(String typeName, String hint) {
        return Errors.hinted(
                VALUE_ERROR, "Unknown format code '" + type + "' for object of type '" + typeName + "'", hint);
    }
}
