package dev.deckle.notebook;

import java.util.Arrays;

/**
 * Blots out the strings and comments in a cell's source, so that patterns match only code. Unlike the parser it takes
 * any text, as code that is being typed requires.
 */
public final class CodeMask {
    /** Stands for each character of a string, apart from the expressions of an f-string. */
    public static final char STRING = '\u0001';

    /** Stands for each character of a comment. */
    public static final char COMMENT = '\u0002';

    private final String source;
    private final char[] mask;

    private CodeMask(String source) {
        this.source = source;
        this.mask = source.toCharArray();
    }

    /** Text of the same length as {@code source}. */
    public static String of(String source) {
        CodeMask masked = new CodeMask(source);
        int at = 0;
        while (at < source.length()) {
            at = switch (source.charAt(at)) {
                case '#' -> masked.comment(at);
                case '"', '\'' -> masked.string(at);
                default -> at + 1;
            };
        }
        return new String(masked.mask);
    }

    private int comment(int start) {
        int end = start;
        while (end < mask.length && mask[end] != '\n' && mask[end] != '\r') {
            end++;
        }
        Arrays.fill(mask, start, end, COMMENT);
        return end;
    }

    private int string(int start) {
        String single = source.substring(start, start + 1);
        String quote = source.startsWith(single.repeat(3), start) ? single.repeat(3) : single;
        int end = start + quote.length();
        while (end < mask.length && !source.startsWith(quote, end) && (quote.length() == 3 || mask[end] != '\n')) {
            end += mask[end] == '\\' ? 2 : 1;
        }
        end = Math.min(mask.length, source.startsWith(quote, end) ? end + quote.length() : end);
        boolean formatted = isFormatted(start);
        int depth = 0;
        for (int at = start; at < end; at++) {
            char next = mask[at];
            if (depth == 0 && source.startsWith("{{", at)) {
                mask[at++] = STRING;
            } else if (formatted && next == '{') {
                depth++;
            }
            if (depth == 0) {
                mask[at] = STRING;
            } else if (next == '}') {
                depth--;
            }
        }
        return end;
    }

    private boolean isFormatted(int quote) {
        int at = quote - 1;
        if (at >= 0 && Character.toLowerCase(mask[at]) == 'r') {
            at--;
        }
        return at >= 0 && Character.toLowerCase(mask[at]) == 'f';
    }
}
