package dev.deckle.syntax;

import static dev.deckle.runtime.ErrorKind.INDENTATION_ERROR;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.syntax.PythonParser.CONVERSION;
import static dev.deckle.syntax.PythonParser.DEDENT;
import static dev.deckle.syntax.PythonParser.FSTRING_END;
import static dev.deckle.syntax.PythonParser.FSTRING_START;
import static dev.deckle.syntax.PythonParser.INDENT;
import static dev.deckle.syntax.PythonParser.MAGIC;
import static dev.deckle.syntax.PythonParser.NAME;
import static dev.deckle.syntax.PythonParser.NEWLINE;
import static dev.deckle.syntax.PythonParser.NUMBER;
import static dev.deckle.syntax.PythonParser.NUMBERS;
import static dev.deckle.syntax.PythonParser.STRING;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Cuts source text into tokens, one at a time. It follows indentation, brackets and the inside of f-strings. */
final class Scanner extends ListTokenSource {
    private static final int MAX_BRACKETS = 200;
    private static final int MAX_INDENTS = 100;
    private static final int TREE_BYTES_PER_TOKEN = 64;
    private static final int BYTES_PER_NUMBER = 36;
    /** The cell magics whose cell is still Python. */
    private static final Pattern PYTHON_CELL_MAGIC = Pattern.compile("%%(time|timeit|capture|prun)\\b");

    /** After these, a bracket opens a list and not a subscript. */
    private static final Set<Integer> BEFORE_A_LIST =
            Stream.of("(", "[", ",", "=", ":").map(Lexicon::typeOf).collect(Collectors.toSet());

    private enum Mode {
        BRACKETS,
        FSTRING,
        FIELD,
        SPEC
    }

    /** Something that is open, and the f-string that it is part of. */
    private record Open(Mode mode, Span opening, @Nullable Quoting quoting) {}

    private final Source source;
    private final String text;
    private final Budget budget = Budget.current();
    private final Deque<Open> open = new ArrayDeque<>();
    private final Deque<String> indents = new ArrayDeque<>(List.of(""));
    private int offset;
    private boolean atLineStart = true;
    private int pendingDedents;
    private long treeBytes;
    private long paidFor;
    private Lexeme latest;
    private Lexeme previous;
    private Lexeme lineHead;

    Scanner(Source source) {
        super(List.of());
        this.source = source;
        this.text = source.text();
        this.offset = text.startsWith("\uFEFF") ? 1 : 0;
        this.latest = new Lexeme(NEWLINE, source.span(0, 0), "");
        this.previous = latest;
        this.lineHead = latest;
    }

    /** The token before the latest. */
    Lexeme previous() {
        return previous;
    }

    /** The first token of the latest line of code. */
    Lexeme lineHead() {
        return lineHead;
    }

    /** The innermost bracket that is still open. */
    @Nullable
    Span openBracket() {
        return open.isEmpty() || open.element().mode() == Mode.FSTRING
                ? null
                : open.element().opening();
    }

    @Override
    public Token nextToken() {
        charge(TREE_BYTES_PER_TOKEN);
        previous = latest;
        latest = scan();
        if (isLayout(previous) && !isLayout(latest)) {
            lineHead = latest;
        }
        return latest;
    }

    private void charge(int bytes) {
        treeBytes += bytes;
        if (treeBytes > paidFor) {
            // No census can see a tree that is half built, so the whole of it is charged each time.
            paidFor = treeBytes + (treeBytes >> 2) + 32 * TREE_BYTES_PER_TOKEN;
            budget.charge(paidFor);
        }
        budget.poll(4);
    }

    static boolean isLayout(Token token) {
        int type = token.getType();
        return type == NEWLINE || type == INDENT || type == DEDENT || type == Token.EOF;
    }

    private Lexeme scan() {
        Open inner = open.peek();
        if (inner != null && (inner.mode() == Mode.FSTRING || inner.mode() == Mode.SPEC)) {
            return formattedText(inner);
        }
        Lexeme layout = atLineStart ? indentation() : null;
        if (layout != null) {
            return layout;
        } else if (pendingDedents > 0) {
            pendingDedents--;
            return take(DEDENT, offset, "");
        }
        skipSpace();
        if (offset == text.length() && inner != null) {
            throw neverClosed(inner.opening());
        } else if (offset == text.length() || text.charAt(offset) == '\n') {
            atLineStart = !isLayout(latest);
            return take(atLineStart ? NEWLINE : Token.EOF, offset, "");
        }
        int c = text.codePointAt(offset);
        if ((c >= '0' && c <= '9') || (c == '.' && NumberLiterals.isDigitAt(text, offset + 1, 10))) {
            return number();
        } else if (c == '_' || Character.isUnicodeIdentifierStart(c)) {
            return word();
        } else if (c == '\'' || c == '"') {
            return string("");
        } else if ((c == '!' || c == '%') && isLayout(latest)) {
            return magic();
        }
        Lexeme numbers = c == '[' && BEFORE_A_LIST.contains(latest.getType()) ? numbers() : null;
        return numbers != null ? numbers : operator(inner);
    }

    private Lexeme take(int type, int end, Object value) {
        Lexeme token = new Lexeme(type, source.span(offset, end), value);
        offset = end;
        return token;
    }

    private void skipSpace() {
        while (offset < text.length()) {
            char c = text.charAt(offset);
            if (c == ' ' || c == '\t' || c == '\f' || (c == '\n' && !open.isEmpty())) {
                offset++;
            } else if (c == '\\' && text.startsWith("\n", offset + 1)) {
                offset += 2;
            } else if (c == '#') {
                offset = lineEnd(offset);
            } else {
                return;
            }
        }
    }

    private int lineEnd(int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end;
    }

    /** Moves to the next line that has code. Gives an INDENT if that is due, and counts the DEDENTs that are. */
    private @Nullable Lexeme indentation() {
        atLineStart = false;
        int start;
        int end;
        do {
            start = text.startsWith("\n", offset) ? offset + 1 : offset;
            offset = start;
            while (text.startsWith(" ", offset) || text.startsWith("\t", offset)) {
                offset++;
            }
            end = offset;
            skipSpace();
        } while (text.startsWith("\n", offset));
        String indent = offset == text.length() ? "" : text.substring(start, end);
        if (indent.length() > indents.element().length() && indent.startsWith(indents.element())) {
            if (indents.size() > MAX_INDENTS) {
                throw source.span(start, end)
                        .blame(INDENTATION_ERROR.of(
                                "blocks are nested more than %d deep; move some into a function", MAX_INDENTS));
            }
            indents.push(indent);
            return new Lexeme(INDENT, source.span(start, end), "");
        } else if (!indents.contains(indent)) {
            boolean tabs = indent.contains("\t") || indents.element().contains("\t");
            throw source.span(start, end)
                    .blame(
                            INDENTATION_ERROR.of(
                                    "%s",
                                    tabs
                                            ? "inconsistent use of tabs and spaces in indentation; indent with spaces only"
                                            : "unindent does not match any outer indentation level; line it up with the block that it belongs to"));
        }
        while (!indents.element().equals(indent)) {
            indents.pop();
            pendingDedents++;
        }
        return null;
    }

    private Lexeme magic() {
        int end = lineEnd(offset);
        while (end < text.length() && text.charAt(end - 1) == '\\') {
            end = lineEnd(end + 1);
        }
        boolean wholeCell = text.startsWith("%%", offset)
                && !PYTHON_CELL_MAGIC.matcher(text).region(offset, end).lookingAt();
        return take(MAGIC, wholeCell ? text.length() : end, "");
    }

    private Lexeme number() {
        int end = NumberLiterals.end(text, offset);
        int wordEnd = wordEnd(end);
        String suffix = wordEnd == end ? "" : text.substring(end, wordEnd);
        if (suffix.equalsIgnoreCase("j")) {
            throw source.span(offset, wordEnd).blame(NOT_SUPPORTED.of("Deckle has no complex numbers"));
        } else if (wordEnd > end && Lexicon.typeOf(suffix) == NAME) {
            Span span = source.span(offset, wordEnd);
            throw span.syntaxError(
                    "%s is not a number; a name cannot start with a digit, and a product needs a *", span.brief());
        }
        return take(NUMBER, end, NumberLiterals.value(source.span(offset, end)));
    }

    /** A list of nothing but numbers as one token, or null. Pasted data is mostly these, and the grammar is far slower. */
    private @Nullable Lexeme numbers() {
        List<Number> values = new ArrayList<>();
        int at = blanksEnd(offset + 1);
        while (!text.startsWith("]", at)) {
            int start = text.startsWith("-", at) ? at + 1 : at;
            if (!NumberLiterals.isDigitAt(text, start, 10)) {
                return null;
            }
            int end = NumberLiterals.end(text, start);
            int next = blanksEnd(end);
            boolean comma = text.startsWith(",", next);
            if (!comma && !text.startsWith("]", next)) {
                return null;
            }
            charge(BYTES_PER_NUMBER);
            Number value = NumberLiterals.value(source.span(start, end));
            values.add(start == at ? value : NumberLiterals.negated(value));
            at = comma ? blanksEnd(next + 1) : next;
        }
        return take(NUMBERS, at + 1, values);
    }

    private int blanksEnd(int from) {
        int end = from;
        while (end < text.length() && (text.charAt(end) == ' ' || text.charAt(end) == '\n')) {
            end++;
        }
        return end;
    }

    private int wordEnd(int from) {
        int end = from;
        while (end < text.length()) {
            int c = text.codePointAt(end);
            if (!Character.isUnicodeIdentifierPart(c) || Character.isIdentifierIgnorable(c)) {
                break;
            }
            end += Character.charCount(c);
        }
        return end;
    }

    private Lexeme word() {
        int end = wordEnd(offset + Character.charCount(text.codePointAt(offset)));
        String word = text.substring(offset, end);
        if ((text.startsWith("'", end) || text.startsWith("\"", end)) && Quoting.isPrefix(word)) {
            return string(word);
        }
        String refusal = Lexicon.refusal(word);
        if (refusal != null) {
            throw source.span(offset, end).blame(new DeckleException(NOT_SUPPORTED, refusal));
        }
        return take(
                Lexicon.typeOf(word),
                end,
                CharMatcher.ascii().matchesAllOf(word) ? word : Normalizer.normalize(word, Normalizer.Form.NFKC));
    }

    private Lexeme string(String prefix) {
        Quoting quoting = Quoting.at(text, offset + prefix.length(), prefix);
        int start = offset + prefix.length() + quoting.quotes().length();
        if (quoting.formatted()) {
            return opening(take(FSTRING_START, start, ""), Mode.FSTRING, quoting);
        }
        int end = textEnd(quoting, start, source.span(offset, start));
        return take(STRING, end + quoting.quotes().length(), quoting.value(source.span(start, end)));
    }

    private int textEnd(Quoting quoting, int start, Span opening) {
        int end = quoting.textEnd(text, start);
        if (end < 0) {
            throw opening.syntaxError(
                    "unterminated string literal; end it with %s%s",
                    quoting.quotes(), quoting.quotes().length() == 1 ? " on the same line" : "");
        }
        return end;
    }

    private Lexeme formattedText(Open inner) {
        Quoting quoting = requireNonNull(inner.quoting());
        int end = textEnd(quoting, offset, inner.opening());
        char next = text.charAt(end);
        if (end > offset) {
            return take(STRING, end, quoting.value(source.span(offset, end)));
        } else if (inner.mode() == Mode.FSTRING && (text.startsWith("{{", end) || text.startsWith("}}", end))) {
            return take(STRING, end + 2, String.valueOf(next));
        } else if (next == '{') {
            return opening(take(Lexicon.typeOf("{"), end + 1, "{"), Mode.FIELD, quoting);
        } else if (inner.mode() == Mode.SPEC) {
            if (next != '}') {
                throw neverClosed(inner.opening());
            }
            open.pop();
            return take(Lexicon.typeOf("}"), end + 1, "}");
        } else if (next == '}') {
            throw source.span(end, end + 1).syntaxError("f-string: single '}' is not allowed; write }} for a brace");
        }
        open.pop();
        return take(FSTRING_END, end + quoting.quotes().length(), "");
    }

    private Lexeme operator(@Nullable Open inner) {
        char c = text.charAt(offset);
        if (inner != null && inner.mode() == Mode.FIELD && c == ':') {
            open.pop();
            open.push(new Open(Mode.SPEC, inner.opening(), inner.quoting()));
            return take(Lexicon.typeOf(":"), offset + 1, ":");
        } else if (inner != null && inner.mode() == Mode.FIELD && c == '!' && !text.startsWith("!=", offset)) {
            int end = wordEnd(offset + 1);
            return take(CONVERSION, end, text.substring(offset + 1, end));
        }
        Lexicon.Word word = Lexicon.operatorAt(text, offset);
        if (word == null) {
            int character = text.codePointAt(offset);
            throw source.span(offset, offset + Character.charCount(character))
                    .syntaxError("%s", Lexicon.complaint(character));
        }
        Lexeme token = take(word.type(), offset + word.text().length(), word.text());
        if (c == ')' || c == ']' || c == '}') {
            close(token, inner);
        }
        return c == '(' || c == '[' || c == '{' ? opening(token, Mode.BRACKETS, null) : token;
    }

    private Lexeme opening(Lexeme token, Mode mode, @Nullable Quoting quoting) {
        if (open.size() == MAX_BRACKETS) {
            throw token.span()
                    .syntaxError("brackets are nested more than %d deep; build the value in steps", MAX_BRACKETS);
        }
        open.push(new Open(mode, token.span(), quoting));
        return token;
    }

    private void close(Lexeme token, @Nullable Open inner) {
        if (inner == null) {
            throw token.span().syntaxError("unmatched '%s'; nothing before it opens this bracket", token.getText());
        }
        char opening = text.charAt(inner.opening().start());
        if ("([{".indexOf(opening) != ")]}".indexOf(token.getText())) {
            throw token.span()
                    .syntaxError(
                            "closing bracket '%s' does not match the '%c' on line %d",
                            token.getText(), opening, inner.opening().position().line());
        }
        open.pop();
    }

    static DeckleException neverClosed(Span bracket) {
        return bracket.syntaxError("'%s' was never closed", bracket.text());
    }
}
