package dev.deckle.io;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.core.io.NumberInput;

/** What the text of one cell of a table can mean. */
final class CellText {
    enum Meaning {
        EMPTY,
        /** Such as "N/A": a gap among numbers, and itself among text. */
        NO_VALUE,
        FLAG,
        INTEGER,
        /** Digits that a number would change, as with a leading zero or more of them than int64 has. */
        DIGITS,
        /** A float that needs no decimal mark, such as 1e-3 or NaN. */
        REAL,
        /** A number only if the decimal mark is a point: 1.5 or 1,234.5. */
        POINT,
        /** A number only if the decimal mark is a comma. */
        COMMA,
        /** Such as 1.234, a different number under each decimal mark. */
        POINT_OR_THOUSANDS,
        COMMA_OR_THOUSANDS,
        TEXT;

        boolean isNumber() {
            return compareTo(INTEGER) >= 0 && this != TEXT;
        }
    }

    /** Longer text is no number that anyone wrote, and the patterns need not see it. */
    private static final int LONGEST_NUMBER = 400;

    /** Well within the range of float64. */
    private static final int MOST_WHOLE_DIGITS = 300;

    private static final int SAFE_DIGITS = 18;
    private static final Set<String> NO_VALUE = Set.of("na", "n/a", "#n/a", "<na>", "null", "none", "\\n", "-");
    private static final Map<String, Double> NAMED = Map.of(
            "nan", Double.NaN,
            "inf", Double.POSITIVE_INFINITY,
            "+inf", Double.POSITIVE_INFINITY,
            "-inf", Double.NEGATIVE_INFINITY,
            "infinity", Double.POSITIVE_INFINITY,
            "-infinity", Double.NEGATIVE_INFINITY);

    /** How the flags, and the words above, begin. */
    private static final CharMatcher WORD_STARTS =
            CharMatcher.anyOf("tTfFnNiI#<\\-+").precomputed();

    private static final String SPACES = "\u00a0\u202f";
    private static final Pattern WITH_POINT = number("\\.", ",");
    private static final Pattern WITH_COMMA = number(",", "\\.");
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{3}){3}");
    private static final CharMatcher GROUPING = CharMatcher.anyOf(SPACES + " ").precomputed();

    /** What a spreadsheet would run, or what it takes for a number marked as text. */
    private static final Pattern ESCAPED = Pattern.compile("'++([=+\\-@\\t\\r].*|[\\d.,]++)", Pattern.DOTALL);

    private CellText() {}

    private static Pattern number(String mark, String thousands) {
        String grouped = "[1-9]\\d{0,2}(([%s%s]\\d{3})+|( \\d{3})+(?=%s))".formatted(thousands, SPACES, mark);
        return Pattern.compile(
                "[-+\u2212]?((%s|\\d+)(%s\\d*)?|%s\\d+)([eE][-+]?\\d{1,3})?".formatted(grouped, mark, mark));
    }

    static Meaning meaning(String cell) {
        if (cell.isEmpty()) {
            return Meaning.EMPTY;
        } else if (cell.length() > LONGEST_NUMBER) {
            return Meaning.TEXT;
        }
        int start = cell.charAt(0) == '-' ? 1 : 0;
        int end = skipDigits(cell, start);
        // The patterns would judge these alike, but slowly.
        boolean isPlain = end > start
                && (end == cell.length()
                        || (end < MOST_WHOLE_DIGITS
                                && (cell.charAt(end) == '.' || cell.charAt(end) == ',')
                                && skipDigits(cell, end + 1) == cell.length()));
        return isPlain ? ofDigits(cell, start, end) : unusual(cell);
    }

    /** Of a cell that has only digits from {@code start} on, but for a point or a comma at {@code mark}, if that is in it. */
    static Meaning ofDigits(String cell, int start, int mark) {
        if (mark == cell.length()) {
            return integer(cell, start);
        }
        boolean either = cell.length() - mark == 4 && mark - start <= 3 && cell.charAt(start) != '0';
        if (cell.charAt(mark) == '.') {
            return either ? Meaning.POINT_OR_THOUSANDS : Meaning.POINT;
        }
        return either ? Meaning.COMMA_OR_THOUSANDS : Meaning.COMMA;
    }

    private static int skipDigits(String cell, int from) {
        int at = from;
        while (at < cell.length() && cell.charAt(at) >= '0' && cell.charAt(at) <= '9') {
            at++;
        }
        return at;
    }

    private static Meaning integer(String cell, int start) {
        int digits = cell.length() - start;
        boolean fits = digits <= SAFE_DIGITS || NumberInput.inLongRange(cell.substring(start), start > 0);
        return fits && (digits == 1 || cell.charAt(start) != '0') ? Meaning.INTEGER : Meaning.DIGITS;
    }

    private static Meaning unusual(String cell) {
        String word = cell.length() <= 9 && WORD_STARTS.matches(cell.charAt(0)) ? Ascii.toLowerCase(cell) : "";
        if (word.equals("true") || word.equals("false")) {
            return Meaning.FLAG;
        } else if (NO_VALUE.contains(word)) {
            return Meaning.NO_VALUE;
        } else if (NAMED.containsKey(word)) {
            return Meaning.REAL;
        } else if (!mayBeNumber(cell)) {
            return Meaning.TEXT;
        }
        boolean point = WITH_POINT.matcher(cell).matches();
        boolean comma =
                WITH_COMMA.matcher(cell).matches() && !ADDRESS.matcher(cell).matches();
        if ((!point && !comma) || Double.isInfinite(real(cell, !point))) {
            return Meaning.TEXT;
        } else if (point != comma) {
            return point ? Meaning.POINT : Meaning.COMMA;
        } else if (cell.contains(".") || cell.contains(",")) {
            return cell.contains(".") ? Meaning.POINT_OR_THOUSANDS : Meaning.COMMA_OR_THOUSANDS;
        }
        String plain = plain(cell, false);
        boolean telephone = cell.charAt(0) == '+' && cell.length() > 8;
        return !isWhole(cell, false) ? Meaning.REAL : telephone ? Meaning.DIGITS : meaning(plain);
    }

    /** A quick look that spares the patterns most dates and words. */
    private static boolean mayBeNumber(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            boolean signed = i == 0 || Ascii.toLowerCase(cell.charAt(i - 1)) == 'e';
            boolean sign = c == '-' || c == '+' || c == '\u2212';
            if (sign ? !signed : (c < '0' || c > '9') && ".,eE".indexOf(c) < 0 && !GROUPING.matches(c)) {
                return false;
            }
        }
        return true;
    }

    /** Whether a number is written as an integer. */
    static boolean isWhole(String number, boolean decimalComma) {
        for (int i = 0; i < number.length(); i++) {
            char c = number.charAt(i);
            if (c == (decimalComma ? ',' : '.') || Ascii.isLowerCase(c) || Ascii.isUpperCase(c)) {
                return false;
            }
        }
        return true;
    }

    /** A number as Java writes it. */
    static String plain(String number, boolean decimalComma) {
        if (isPlain(number, decimalComma)) {
            return decimalComma ? number.replace(',', '.') : number;
        }
        String bare = GROUPING.removeFrom(number).replace(decimalComma ? "." : ",", "");
        return (bare.charAt(0) == '+' ? bare.substring(1) : bare)
                .replace(',', '.')
                .replace('\u2212', '-');
    }

    private static boolean isPlain(String number, boolean decimalComma) {
        int end = skipDigits(number, number.charAt(0) == '-' ? 1 : 0);
        return end == number.length()
                || (number.charAt(end) == (decimalComma ? ',' : '.') && skipDigits(number, end + 1) == number.length());
    }

    static double real(String number, boolean decimalComma) {
        Double named =
                Character.isLetter(number.charAt(number.length() - 1)) ? NAMED.get(Ascii.toLowerCase(number)) : null;
        return named != null ? named : NumberInput.parseDouble(plain(number, decimalComma), true);
    }

    /** Text as it is safe to put in a cell: an apostrophe keeps a spreadsheet from running it. */
    static String escape(String text) {
        boolean risky = !text.isEmpty() && "=+-@\t\r".indexOf(text.charAt(0)) >= 0;
        return risky || isEscaped(text) ? "'" + text : text;
    }

    static String unescape(String cell) {
        return isEscaped(cell) ? cell.substring(1) : cell;
    }

    static boolean isEscaped(String cell) {
        return cell.startsWith("'") && ESCAPED.matcher(cell).matches();
    }
}
