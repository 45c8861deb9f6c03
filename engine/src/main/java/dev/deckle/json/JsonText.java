package dev.deckle.json;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.base.Utf8;
import dev.deckle.io.JsonSyntax;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;

/**
 * One JSON value, still as text. An object's keys come in any order, so its members are found first and each is parsed
 * when its meaning is known. No tree is built: a tensor's numbers go from these bytes straight into its buffer.
 */
public final class JsonText {
    private final byte[] bytes;
    private final int from;
    private final int to;
    private final JsonToken token;
    private @Nullable Map<String, JsonText> members;

    private JsonText(byte[] bytes, int from, int to, JsonToken token) {
        this.bytes = bytes;
        this.from = from;
        this.to = to;
        this.token = token;
    }

    /** Throws {@link MalformedJson} unless {@code bytes} are one JSON value in UTF-8, with no key twice in an object. */
    public static JsonText parse(byte[] bytes) {
        // Jackson's table of the keys that it has seen can hide a byte that a later pass would then fail on.
        if (!Utf8.isWellFormed(bytes)) {
            throw new MalformedJson("it is not UTF-8");
        }
        try (JsonParser parser = JsonSyntax.strictParser(bytes)) {
            if (parser.nextToken() == null) {
                throw new MalformedJson("it is empty");
            } else if (parser.currentTokenLocation().getByteOffset() < 0) {
                throw new MalformedJson("it is not UTF-8");
            }
            JsonText text = new JsonText(bytes, 0, bytes.length, parser.currentToken());
            skip(parser, true);
            if (parser.nextToken() != null) {
                throw new MalformedJson("there is more after its first value");
            }
            return text;
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            String place = at == null || at.getLineNr() < 1
                    ? ""
                    : "at line %d, column %d, ".formatted(at.getLineNr(), at.getColumnNr());
            throw new MalformedJson(place + JsonSyntax.explain(e));
        }
    }

    private static void skip(JsonParser parser, boolean checkStrings) {
        Budget budget = Budget.current();
        int depth = 0;
        for (JsonToken next = parser.currentToken(); ; next = parser.nextToken()) {
            budget.poll();
            if (checkStrings) {
                parser.finishToken();
            }
            depth += next.isStructStart() ? 1 : next.isStructEnd() ? -1 : 0;
            if (depth == 0) {
                return;
            }
        }
    }

    /** The value at which a parser of this text stands. The parser moves to that value's last token. */
    JsonText take(JsonParser parser) {
        Budget.current().charge(96);
        JsonToken first = parser.currentToken();
        int start = from + (int) parser.currentTokenLocation().getByteOffset();
        // Every other value shows where it ends.
        int end = first.isNumeric() ? start + parser.getStringLength() : to;
        skip(parser, false);
        return new JsonText(bytes, start, end, first);
    }

    /** Runs {@code reader} on a parser that stands at the first token. */
    <T> T stream(Function<JsonParser, T> reader) {
        try (JsonParser parser = JsonSyntax.parser(bytes, from, to)) {
            parser.nextToken();
            return reader.apply(parser);
        }
    }

    /** What {@code reader} makes of this value; its errors are given {@code place}, such as the argument's name. */
    public <T> T readAs(String place, Function<JsonText, T> reader) {
        try {
            return reader.apply(this);
        } catch (DeckleException e) {
            throw e.kind().isCatchable() ? e.within(place) : e;
        }
    }

    public boolean isObject() {
        return token == JsonToken.START_OBJECT;
    }

    public boolean isArray() {
        return token == JsonToken.START_ARRAY;
    }

    public boolean isString() {
        return token == JsonToken.VALUE_STRING;
    }

    public boolean isNull() {
        return token == JsonToken.VALUE_NULL;
    }

    /** Whether it is an integer that fits 64 bits. */
    public boolean isLong() {
        return token == JsonToken.VALUE_NUMBER_INT
                && stream(JsonParser::getNumberType) != JsonParser.NumberType.BIG_INTEGER;
    }

    public long asLong() {
        expect(isLong(), "an integer");
        return stream(JsonParser::getLongValue);
    }

    public String asString() {
        expect(isString(), "text in quotes");
        String text = stream(JsonParser::getString);
        Budget.current().charge(text.length());
        return text;
    }

    public Map<String, JsonText> members() {
        expect(isObject(), "an object");
        if (members == null) {
            members = stream(parser -> {
                Map<String, JsonText> found = new LinkedHashMap<>();
                try (Budget.Hold ignored = Budget.current().hold(found)) {
                    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                        parser.nextToken();
                        found.put(name, take(parser));
                    }
                    return found;
                }
            });
        }
        return members;
    }

    /** What {@code reader} makes of each member. */
    public <T> Map<String, T> mapMembers(Function<JsonText, T> reader) {
        Map<String, T> values = new LinkedHashMap<>();
        try (Budget.Hold ignored = Budget.current().hold(values)) {
            members().forEach((name, member) -> values.put(name, member.readAs(name, reader)));
            return values;
        }
    }

    /** What {@code reader} makes of each item of an array. */
    <T> List<T> mapItems(Function<JsonText, T> reader) {
        expect(isArray(), "a list");
        return stream(parser -> {
            List<T> values = new ArrayList<>();
            try (Budget.Hold ignored = Budget.current().hold(values)) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    values.add(take(parser).readAs("item " + values.size(), reader));
                }
                return values;
            }
        });
    }

    /** What {@code reader} makes of a member that must be there. */
    <T> T get(String name, Function<JsonText, T> reader) {
        JsonText member = members().get(name);
        if (member == null) {
            throw VALUE_ERROR.of(
                    "\"%s\" is missing; this object has only %s",
                    name, members().keySet());
        }
        return member.readAs(name, reader);
    }

    /** As {@link #get}, with {@code otherwise} for a member that is null or left out. */
    <T> T get(String name, Function<JsonText, T> reader, T otherwise) {
        return has(name) ? get(name, reader) : otherwise;
    }

    boolean has(String name) {
        JsonText member = members().get(name);
        return member != null && !member.isNull();
    }

    private void expect(boolean holds, String what) {
        if (!holds) {
            throw VALUE_ERROR.of("%s is needed here, not %s", what, describe());
        }
    }

    /** For a message, as in "the number 3" or "a list". */
    public String describe() {
        return stream(JsonSyntax::describe);
    }
}
