package dev.deckle.syntax;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.Vocabulary;
import org.jspecify.annotations.Nullable;

/** The keywords and operators, as the grammar spells them, and the words that Deckle refuses. */
public final class Lexicon {
    /** A keyword or operator, and its token type. */
    record Word(String text, int type) {}

    private static final Map<String, Word> WORDS = new HashMap<>();

    /** By their first character, the longest first. */
    private static final Word[][] OPERATORS = new Word[128][0];

    static {
        Vocabulary vocabulary = PythonParser.VOCABULARY;
        for (int type = 1; type <= vocabulary.getMaxTokenType(); type++) {
            String quoted = vocabulary.getLiteralName(type);
            if (quoted != null) {
                add(new Word(quoted.substring(1, quoted.length() - 1), type));
            }
        }
    }

    private Lexicon() {}

    private static void add(Word word) {
        WORDS.put(word.text(), word);
        char first = word.text().charAt(0);
        if (!Character.isLetter(first)) {
            List<Word> alike = new ArrayList<>(List.of(OPERATORS[first]));
            alike.add(word);
            alike.sort(Comparator.comparingInt(other -> -other.text().length()));
            OPERATORS[first] = alike.toArray(new Word[0]);
        }
    }

    /** The token type of a keyword or operator; for any other word, that of a name. */
    static int typeOf(String text) {
        Word word = WORDS.get(text);
        return word == null ? PythonParser.NAME : word.type();
    }

    /** The keywords that a cell may use, in order. */
    public static List<String> keywords() {
        return WORDS.keySet().stream()
                .filter(word -> Character.isLetter(word.charAt(0)))
                .sorted()
                .toList();
    }

    /** Whether Python keeps this name for itself. */
    public static boolean isKeyword(String name) {
        return WORDS.containsKey(name) || refusal(name) != null;
    }

    static @Nullable Word operatorAt(String text, int offset) {
        char first = text.charAt(offset);
        if (first < OPERATORS.length) {
            for (Word word : OPERATORS[first]) {
                if (text.startsWith(word.text(), offset)) {
                    return word;
                }
            }
        }
        return null;
    }

    /** What to say of a keyword that Deckle leaves out, or null. */
    static @Nullable String refusal(String word) {
        return switch (word) {
            case "class" ->
                "class is not supported in Deckle; keep data in a dict or a StructuredTensor, and behaviour in functions";
            case "yield" ->
                "yield is not supported in Deckle; return a list, or a generator expression such as (x * x for x in xs)";
            case "async", "await" ->
                word + " is not supported in Deckle: cells have no async code; use an ordinary function";
            default -> null;
        };
    }

    /** What to say of a character that starts no token. */
    static String complaint(int character) {
        String hint = switch (character) {
            case '“', '”', '‘', '’', '`' -> "write strings with straight quotes, ' or \"";
            case '−', '–', '—' -> "write a minus as -";
            case '×' -> "write a product as *";
            case '!' -> "write 'not x' to negate, and != for 'is not equal'";
            case '?' -> "a choice is written 'a if condition else b'";
            case '\\' -> "a backslash that continues a line must be the last thing on it";
            default ->
                Character.isSpaceChar(character)
                        ? "it looks like a space but is not one, so type the space again"
                        : "it may stand only in a string or a comment";
        };
        String shown = Character.isISOControl(character) || Character.getType(character) == Character.SURROGATE
                ? ""
                : "'" + Character.toString(character) + "' ";
        return String.format(Locale.ROOT, "invalid character %s(U+%04X); %s", shown, character, hint);
    }
}
