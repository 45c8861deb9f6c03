package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.UNICODE_ENCODE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.base.Ascii;
import com.google.common.base.Utf8;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.DeckleException;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** How Deckle parses JSON, in a file or a request, and the words in which it says what it found. */
public final class JsonSyntax {
    /** A parser's own buffers are not charged, and take several bytes for each character of one string. */
    static final int LONGEST_TEXT = 20_000_000;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            // Python's json module writes NaN and Infinity bare.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .disable(TokenStreamFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(200)
                    .maxNumberLength(4300)
                    .maxStringLength(LONGEST_TEXT)
                    .build())
            .build();

    private static final Map<String, Double> NON_FINITE =
            Map.of("NaN", Double.NaN, "Infinity", Double.POSITIVE_INFINITY, "-Infinity", Double.NEGATIVE_INFINITY);

    /** The parts of Jackson's messages that speak of Jackson. */
    private static final Pattern FOR_PROGRAMMERS = Pattern.compile(
            "(: enable `| \\(not recognized as one| \\(for \\w+ starting at).*|, from `[^`]*`", Pattern.DOTALL);

    private static final Pattern CLOSED_EARLY =
            Pattern.compile("Unexpected character \\('[]}]'.*(expected a (valid )?value|start property name)");

    private JsonSyntax() {}

    public static JsonParser parser(byte[] bytes, int from, int to) {
        return FACTORY.createParser(ObjectReadContext.empty(), bytes, from, to - from);
    }

    /** The number that {@code "NaN"}, {@code "Infinity"} or {@code "-Infinity"} stands for; null for other text. */
    public static @Nullable Double nonFinite(String text) {
        return NON_FINITE.get(text);
    }

    /** The current number as a float64, refusing one that would overflow to infinity. */
    public static double decimal(JsonParser parser) {
        double value = parser.getDoubleValue();
        if (Double.isInfinite(value) && !parser.isNaN()) {
            throw VALUE_ERROR.of("%s is too large for float64; scale it down, or quote it as text", describe(parser));
        }
        return value;
    }

    /** The current string as a tensor's element, charged to the budget. */
    public static Bytes utf8(JsonParser parser) {
        String text = parser.getString();
        Budget.current().charge(32L + utf8Length(text));
        return Bytes.utf8(text);
    }

    /** Refuses text that UTF-8 cannot hold. */
    @CanIgnoreReturnValue
    static int utf8Length(String text) {
        try {
            return Utf8.encodedLength(text);
        } catch (IllegalArgumentException e) {
            throw UNICODE_ENCODE_ERROR.of(
                    "this text has half of a \\u surrogate pair, which is no character; remove it");
        }
    }

    /** The current value for a message, as in "the number 3" or "a list". */
    public static String describe(JsonParser parser) {
        JsonToken token = parser.currentToken();
        return switch (token) {
            case START_ARRAY -> "a list";
            case START_OBJECT -> "an object";
            case VALUE_STRING -> "the text \"" + brief(parser.getString()) + "\"";
            default -> (token.isNumeric() ? "the number " : "") + brief(parser.getString());
        };
    }

    /** Text of any length, cut to fit a message. */
    public static String brief(String text) {
        return Ascii.truncate(text, 40, "...");
    }

    /** {@code fault} with the place of the current value put first, as in "at features[3].mag". */
    public static DeckleException atPath(DeckleException fault, JsonParser parser) {
        StringBuilder path = new StringBuilder();
        for (TokenStreamContext in = parser.streamReadContext(); !in.inRoot(); in = in.getParent()) {
            if (in.hasCurrentIndex() && in.inArray()) {
                path.insert(0, "[" + in.getCurrentIndex() + "]");
            } else if (in.hasCurrentName()) {
                path.insert(0, "." + brief(in.currentName()));
            }
        }
        return path.isEmpty() || !fault.kind().isCatchable()
                ? fault
                : fault.within("at " + path.substring(path.charAt(0) == '.' ? 1 : 0));
    }

    /** Why the text is not JSON. */
    public static String explain(JacksonException fault) {
        String message = fault.getOriginalMessage();
        if (fault instanceof UnexpectedEndOfInputException || message.startsWith("Unexpected end-of-input")) {
            return "it ends in the middle of a value; check that it was not cut short";
        } else if (message.startsWith("Invalid UTF-")) {
            return "it is not Unicode text; save it as UTF-8";
        } else if (CLOSED_EARLY.matcher(message).lookingAt()) {
            return "a value is missing before this bracket; if a comma ends the list or object, remove it";
        } else if (message.startsWith("Unexpected character ('`'")) {
            return "JSON has no backticks; if they fence it as Markdown does, remove those lines";
        }
        return FOR_PROGRAMMERS.matcher(message).replaceAll("");
    }
}
