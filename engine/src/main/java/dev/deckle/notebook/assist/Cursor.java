package dev.deckle.notebook.assist;

import dev.deckle.notebook.CodeMask;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the text around a caret says, in code that need not be whole. */
public final class Cursor {
    private static final Pattern KEYWORD_ARGUMENT = Pattern.compile("\\s*+(\\w++)\\s*+=(?!=)");

    private final String source;
    private final String mask;
    private final int offset;

    /**
     * The call whose parentheses the caret is in.
     *
     * @param keywords for each argument up to the caret's own, its keyword or ""
     */
    record Call(Phrase callee, List<String> keywords) {}

    /**
     * An expression in the source.
     *
     * @param above the whole statements that come before it
     */
    record Phrase(String code, String above) {}

    public Cursor(String source, int offset) {
        this.source = source;
        this.offset = Math.max(0, Math.min(offset, source.length()));
        // The added letter shows whether typing here would go into a string or a comment.
        String typed = CodeMask.of(source.substring(0, this.offset) + "x");
        this.mask = typed + CodeMask.of(source).substring(this.offset);
    }

    boolean isInCode() {
        return mask.charAt(offset) == 'x';
    }

    int wordStart() {
        return wordStart(offset);
    }

    /** The whole name that the caret touches. */
    String word() {
        int end = offset;
        while (end < source.length() && Character.isUnicodeIdentifierPart(source.charAt(end))) {
            end++;
        }
        return source.substring(wordStart(), end);
    }

    boolean followsDot() {
        return wordStart() > 0 && mask.charAt(wordStart() - 1) == '.';
    }

    /** What comes before the dot, or without a dot the word itself. */
    Phrase subject() {
        return followsDot() ? phraseEndingAt(wordStart() - 1) : new Phrase(word(), above());
    }

    /** The whole statements before the caret's own. */
    String above() {
        return above(offset);
    }

    @Nullable
    Call call() {
        int open = opener(offset);
        while (open >= 0 && (mask.charAt(open) != '(' || phraseStart(open) == open)) {
            open = opener(open);
        }
        if (open < 0) {
            return null;
        }
        List<String> keywords = new ArrayList<>(List.of(keywordAt(open + 1)));
        for (int at = open + 1, depth = 0; at < offset; at++) {
            depth += nesting(mask.charAt(at));
            if (depth == 0 && mask.charAt(at) == ',') {
                keywords.add(keywordAt(at + 1));
            }
        }
        return new Call(phraseEndingAt(open), keywords);
    }

    private String keywordAt(int at) {
        Matcher keyword = KEYWORD_ARGUMENT.matcher(source).region(at, source.length());
        return keyword.lookingAt() ? keyword.group(1) : "";
    }

    private int wordStart(int end) {
        int start = end;
        while (start > 0 && mask.charAt(start - 1) > ' ' && Character.isUnicodeIdentifierPart(mask.charAt(start - 1))) {
            start--;
        }
        return start;
    }

    private Phrase phraseEndingAt(int end) {
        return new Phrase(source.substring(phraseStart(end), end), above(end));
    }

    /** Goes back over names, strings, dots, calls and subscripts. */
    private int phraseStart(int end) {
        int start = end;
        while (start > 0) {
            char last = mask.charAt(start - 1);
            int earlier = nesting(last) < 0
                    ? opener(start - 1)
                    : last == '.' || last == CodeMask.STRING ? start - 1 : wordStart(start);
            if (earlier < 0 || earlier == start) {
                break;
            }
            start = earlier;
        }
        return start;
    }

    /** The bracket that is open just before {@code end}, or -1. */
    private int opener(int end) {
        int depth = 0;
        for (int at = end - 1; at >= 0; at--) {
            depth += nesting(mask.charAt(at));
            if (depth > 0) {
                return at;
            }
        }
        return -1;
    }

    /** Up to the last line before {@code end} that starts a statement at the left margin. */
    private String above(int end) {
        int start = 0;
        for (int at = 0, depth = 0; at < end; at++) {
            depth += nesting(mask.charAt(at));
            if (depth == 0 && mask.charAt(at) == '\n' && mask.charAt(at + 1) > ' ') {
                start = at + 1;
            }
        }
        return source.substring(0, start);
    }

    private static int nesting(char c) {
        return "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
    }
}
