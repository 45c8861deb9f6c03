package dev.deckle.interpreter.text;

import com.google.common.base.Ascii;
import dev.deckle.runtime.Budget;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Which characters are letters, digits and spaces, and their cases: those of Unicode for str, and of ASCII for bytes. */
public enum Alphabet {
    UNICODE,
    ASCII;

    private static final int PIECE = 256;
    private static final String SMALL_DIGITS = "²³¹⁰⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉①②③④⑤⑥⑦⑧⑨";

    private boolean has(int c) {
        return this == UNICODE || c < 128;
    }

    public boolean isSpace(int c) {
        return c == ' '
                || (c >= '\t' && c <= '\r')
                || (this == UNICODE && ((c >= 0x1c && c <= 0x1f) || c == 0x85 || Character.isSpaceChar(c)));
    }

    boolean endsLine(int c) {
        return c == '\n'
                || c == '\r'
                || (this == UNICODE
                        && (c == 0x0b
                                || c == '\f'
                                || (c >= 0x1c && c <= 0x1e)
                                || c == 0x85
                                || c == 0x2028
                                || c == 0x2029));
    }

    public boolean isLetter(int c) {
        return has(c) && Character.isLetter(c);
    }

    public boolean isDigit(int c) {
        return has(c) && (Character.isDigit(c) || SMALL_DIGITS.indexOf(c) >= 0);
    }

    public boolean isNumeric(int c) {
        int type = Character.getType(c);
        return has(c) && (Character.isDigit(c) || type == Character.LETTER_NUMBER || type == Character.OTHER_NUMBER);
    }

    private boolean isCased(int c) {
        return has(c) && (Character.isLowerCase(c) || Character.isUpperCase(c) || Character.isTitleCase(c));
    }

    /** Whether it has a cased letter, and {@code change} leaves it as it is. */
    public boolean isAlready(String text, UnaryOperator<String> change) {
        return change.apply(text).equals(text) && skip(text, 0, c -> !isCased(c)) < text.length();
    }

    public String upper(String text) {
        return this == ASCII
                ? CodePoints.charged(Ascii.toUpperCase(text))
                : inPieces(text, piece -> piece.toUpperCase(Locale.ROOT));
    }

    public String lower(String text) {
        return this == ASCII
                ? CodePoints.charged(Ascii.toLowerCase(text))
                : inPieces(text, piece -> piece.toLowerCase(Locale.ROOT));
    }

    /** The JDK takes quadratic time over letters such as ß and Σ, so it is given little at once, cut between words. */
    private static String inPieces(String text, UnaryOperator<String> change) {
        if (text.length() <= PIECE) {
            return CodePoints.charged(change.apply(text));
        }
        TextBuilder out = new TextBuilder();
        int from = 0;
        while (from < text.length()) {
            int to = Math.min(text.length(), from + PIECE);
            while (to < text.length() && to < from + 2 * PIECE && text.charAt(to) != ' ') {
                to++;
            }
            to += to < text.length() && Character.isLowSurrogate(text.charAt(to)) ? 1 : 0;
            Budget.current().poll(to - from);
            out.append(change.apply(text.substring(from, to)));
            from = to;
        }
        return out.toString();
    }

    public String capitalize(String text) {
        if (text.isEmpty()) {
            return text;
        }
        int first = text.codePointAt(0);
        String letter = Character.toString(first);
        String upper = upper(letter);
        String title = upper.length() > letter.length()
                ? upper.charAt(0) + lower(upper.substring(1))
                : has(first) ? Character.toString(Character.toTitleCase(first)) : letter;
        return title + lower(text).substring(lower(letter).length());
    }

    public String title(String text) {
        TextBuilder out = new TextBuilder();
        int from = 0;
        while (from < text.length()) {
            int start = skip(text, from, c -> !isCased(c));
            int end = skip(text, start, this::isCased);
            out.append(text, from, start).append(capitalize(text.substring(start, end)));
            from = end;
        }
        return out.toString();
    }

    public String swapCase(String text) {
        TextBuilder out = new TextBuilder();
        int from = 0;
        while (from < text.length()) {
            int middle = skip(text, from, Character::isUpperCase);
            int end = skip(text, middle, c -> !Character.isUpperCase(c));
            out.append(lower(text.substring(from, middle))).append(upper(text.substring(middle, end)));
            from = end;
        }
        return out.toString();
    }

    /** Drops {@code characters}, or spaces if that is null, from either end. */
    public String strip(String text, @Nullable String characters, boolean left, boolean right) {
        IntPredicate dropped =
                characters == null ? this::isSpace : c -> Search.find(characters, Character.toString(c), 0) >= 0;
        int from = left ? skip(text, 0, dropped) : 0;
        int to = right && from < text.length() ? skipBack(text, text.length(), dropped) : text.length();
        return CodePoints.substring(text, from, to);
    }

    /** The end of the run of matching characters that starts at {@code from}. */
    public static int skip(String text, int from, IntPredicate matching) {
        int at = from;
        while (at < text.length() && matching.test(text.codePointAt(at))) {
            at += Character.charCount(text.codePointAt(at));
        }
        Search.pollFor(at - from);
        return at;
    }

    /** The start of the run of matching characters that ends at {@code to}. */
    static int skipBack(String text, int to, IntPredicate matching) {
        int at = to;
        while (at > 0 && matching.test(text.codePointBefore(at))) {
            at -= Character.charCount(text.codePointBefore(at));
        }
        Search.pollFor(to - at);
        return at;
    }
}
