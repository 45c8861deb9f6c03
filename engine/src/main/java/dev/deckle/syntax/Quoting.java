package dev.deckle.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.deckle.runtime.Bytes;
import java.util.HexFormat;
import java.util.Set;

/** How a string literal opens: its prefix and its quotes. It reads the text that follows. */
record Quoting(String quotes, boolean raw, boolean bytes, boolean formatted) {
    private static final Set<String> PREFIXES = Set.of("r", "u", "b", "f", "rb", "br", "rf", "fr");

    static boolean isPrefix(String word) {
        return word.length() <= 2 && PREFIXES.contains(Ascii.toLowerCase(word));
    }

    /** The quoting of the literal whose first quote is at {@code offset}. */
    static Quoting at(String text, int offset, String prefix) {
        String quote = text.substring(offset, offset + 1);
        String triple = quote.repeat(3);
        String lower = Ascii.toLowerCase(prefix);
        return new Quoting(
                text.startsWith(triple, offset) ? triple : quote,
                lower.contains("r"),
                lower.contains("b"),
                lower.contains("f"));
    }

    /** Where the text from {@code start} ends: at the closing quotes or an f-string's brace. -1 if it never does. */
    int textEnd(String text, int start) {
        for (int i = start; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\\') {
                if (formatted && !raw && text.startsWith("N{", i + 1)) {
                    int brace = text.indexOf('}', i);
                    i = brace < 0 ? text.length() : brace;
                } else if (!formatted || !(text.startsWith("{", i + 1) || text.startsWith("}", i + 1))) {
                    i++;
                }
            } else if (c == '\n' && quotes.length() == 1) {
                break;
            } else if ((c == quotes.charAt(0) && text.startsWith(quotes, i)) || (formatted && (c == '{' || c == '}'))) {
                return i;
            }
        }
        return -1;
    }

    /** The String or Bytes that some text between the quotes stands for. */
    Object value(Span span) {
        String text = span.text();
        if (bytes && !CharMatcher.ascii().matchesAllOf(text)) {
            throw span.syntaxError("bytes can only contain ASCII literal characters; write '...'.encode() instead");
        }
        String decoded = raw || text.indexOf('\\') < 0 ? text : unescape(text, span);
        return bytes ? Bytes.wrap(decoded.getBytes(ISO_8859_1)) : decoded;
    }

    private String unescape(String text, Span span) {
        StringBuilder out = new StringBuilder(text.length());
        int i = 0;
        while (i < text.length()) {
            char c = text.charAt(i++);
            if (c != '\\' || i == text.length()) {
                out.append(c);
                continue;
            }
            try {
                i = appendEscape(text, i, out);
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw span.source()
                        .span(span.start() + i - 1, span.start() + i + 1)
                        .syntaxError(
                                "this \\%c escape does not name a character; for a backslash itself write \\\\, or put r before the string",
                                text.charAt(i));
            }
        }
        return out.toString();
    }

    /** Appends what the escape whose letter is at {@code at} stands for, and tells where it ends. */
    private int appendEscape(String text, int at, StringBuilder out) {
        char letter = text.charAt(at);
        int simple = "\\'\"abfnrtv".indexOf(letter);
        int hexDigits = letter == 'x' ? 2 : bytes ? 0 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
        int end = at + 1;
        if (simple >= 0) {
            out.append("\\'\"\007\b\f\n\r\t\013".charAt(simple));
        } else if (hexDigits > 0) {
            end += hexDigits;
            out.appendCodePoint(HexFormat.fromHexDigits(text, at + 1, end));
        } else if (NumberLiterals.isDigitAt(text, at, 8)) {
            while (end < at + 3 && NumberLiterals.isDigitAt(text, end, 8)) {
                end++;
            }
            out.append((char) (Integer.parseInt(text, at, end, 8) & (bytes ? 0xff : 0xfff)));
        } else if (letter == 'N' && !bytes) {
            end = text.startsWith("{", end) ? text.indexOf('}', at) + 1 : 0;
            out.appendCodePoint(Character.codePointOf(text.substring(at + 2, end - 1)));
        } else if (letter != '\n') {
            out.append('\\').append(letter);
        }
        return end;
    }
}
