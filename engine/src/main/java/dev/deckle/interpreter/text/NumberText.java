package dev.deckle.interpreter.text;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.math.DoubleMath;
import dev.deckle.interpreter.number.BigInts;
import dev.deckle.interpreter.number.Ints;
import dev.deckle.runtime.Budget;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers from strings, as {@code int} and {@code float} do. */
public final class NumberText {
    private static final Pattern FLOAT = Pattern.compile("[-+]?(\\d++\\.?+\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
    private static final int SAFE_LONG_DIGITS = 12;

    private NumberText() {}

    static boolean isDigit(String text, int at) {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    /** The int, or null if the text is none. Base 0 takes the base from a prefix such as 0x. */
    public static @Nullable Number parseInt(String written, int base) {
        String text = Ascii.toLowerCase(plain(written));
        boolean negative = text.startsWith("-");
        text = text.substring(negative || text.startsWith("+") ? 1 : 0);
        int prefixed = text.startsWith("0x") ? 16 : text.startsWith("0o") ? 8 : text.startsWith("0b") ? 2 : -1;
        int radix = base != 0 ? base : prefixed > 0 ? prefixed : 10;
        String digits =
                withoutUnderscores(radix == prefixed ? text.substring(text.startsWith("_", 2) ? 3 : 2) : text, radix);
        if (digits.isEmpty()
                || !digits.chars().allMatch(c -> c < 128 && Character.digit(c, radix) >= 0)
                || (base == 0
                        && prefixed < 0
                        && digits.startsWith("0")
                        && !CharMatcher.is('0').matchesAllOf(digits))) {
            return null;
        } else if (digits.length() <= SAFE_LONG_DIGITS) {
            return (negative ? -1 : 1) * Long.parseLong(digits, radix);
        }
        Ints.reserve(digits.length() * DoubleMath.log2(radix));
        BigInteger magnitude = BigInts.parse(digits, radix);
        return Ints.of(negative ? magnitude.negate() : magnitude);
    }

    /** The float, or null if the text is none. */
    public static @Nullable Double parseFloat(String written) {
        String text = withoutUnderscores(plain(written), 10);
        if (FLOAT.matcher(text).matches()) {
            return Double.valueOf(text);
        }
        boolean negative = text.startsWith("-");
        return switch (Ascii.toLowerCase(text.substring(negative || text.startsWith("+") ? 1 : 0))) {
            case "inf", "infinity" -> negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            case "nan" -> Double.NaN;
            default -> null;
        };
    }

    /** Without the space around it, and with the digits of every script as ASCII. */
    private static String plain(String written) {
        String text = Alphabet.UNICODE.strip(written, null, true, true);
        Budget.current().poll(text.length());
        if (CharMatcher.ascii().matchesAllOf(text)) {
            return text;
        }
        TextBuilder ascii = new TextBuilder();
        text.codePoints().forEach(c -> ascii.appendCodePoint(Character.isDigit(c) ? '0' + Character.digit(c, 10) : c));
        return ascii.toString();
    }

    /** Drops the underscores if each stands between two digits; otherwise they stay, and spoil the number. */
    private static String withoutUnderscores(String text, int radix) {
        for (int at = text.indexOf('_'); at >= 0; at = text.indexOf('_', at + 1)) {
            if (at == 0
                    || at == text.length() - 1
                    || Character.digit(text.charAt(at - 1), radix) < 0
                    || Character.digit(text.charAt(at + 1), radix) < 0) {
                return text;
            }
        }
        return text.replace("_", "");
    }
}
