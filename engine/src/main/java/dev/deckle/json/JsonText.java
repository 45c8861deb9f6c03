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
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;

/**
 * One JSON value, still as text. An object's keys come in any order, so one pass finds its members, and each is parsed
 * when its meaning is known. Arrays are not taken apart: a tensor's numbers go from these bytes straight into its buffer.
 */
public final class JsonText {
    private final byte[] bytes;
    private final int from;
    private final int to;
    private final JsonToken token;
    private final Map<String, JsonText> members;
    private final Leaves leaves;

    /**
     * What is at the bottom of nested arrays.
     *
     * @param marked whether an object there has a key by which it may be a typed value, and not a record
     */
    record Leaves(boolean numbers, boolean objects, boolean marked) {
        private static final Leaves NONE = new Leaves(false, false, false);
    }

    /** Takes the value at which {@code parser} stands, which is reading {@code bytes} from {@code offset}. */
    private JsonText(byte[] bytes, int offset, JsonParser parser) {
        Budget.current().charge(96);
        this.bytes = bytes;
        this.token = parser.currentToken();
        this.from = offset + (int) parser.currentTokenLocation().getByteOffset();
        // Every other value shows where it ends.
        this.to = token.isNumeric() ? from + parser.getStringLength() : bytes.length;
        this.members = token == JsonToken.START_OBJECT ? findMembers(bytes, offset, parser) : Map.of();
        this.leaves = token == JsonToken.START_ARRAY ? findLeaves(parser) : Leaves.NONE;
        parser.finishToken();
    }

    /** Throws {@link MalformedJson} unless {@code bytes} are one JSON value in UTF-8. */
    public static JsonText parse(byte[] bytes) {
        // Jackson's table of the keys that it has seen can hide a byte that a later pass would then fail on.
        if (!Utf8.isWellFormed(bytes)) {
            throw new MalformedJson("it is not UTF-8");
        }
        try (JsonParser parser = JsonSyntax.parser(bytes, 0, bytes.length)) {
            if (parser.nextToken() == null) {
                throw new MalformedJson("it is empty");
            } else if (parser.currentTokenLocation().getByteOffset() < 0) {
                throw new MalformedJson("it is not UTF-8");
            }
            JsonText text = new JsonText(bytes, 0, parser);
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

    private static Map<String, JsonText> findMembers(byte[] bytes, int offset, JsonParser parser) {
        Map<String, JsonText> found = new LinkedHashMap<>();
        try (Budget.Hold ignored = Budget.current().hold(found)) {
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                if (found.put(name, new JsonText(bytes, offset, parser)) != null) {
                    throw new MalformedJson("an object has the key \"" + JsonSyntax.brief(name) + "\" twice");
                }
            }
            return found;
        }
    }

    private static Leaves findLeaves(JsonParser parser) {
        Budget budget = Budget.current();
        boolean numbers = false;
        boolean objects = false;
        boolean marked = false;
        for (int inArrays = 1, inObjects = 0; inArrays > 0; budget.poll()) {
            switch (parser.nextToken()) {
                case START_ARRAY -> inArrays++;
                case END_ARRAY -> inArrays--;
                case START_OBJECT -> {
                    inObjects++;
                    objects = true;
                }
                case END_OBJECT -> inObjects--;
                case PROPERTY_NAME -> marked |= inObjects == 1 && Forms.isMark(parser.currentName());
                case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> numbers |= inObjects == 0;
                default -> parser.finishToken();
            }
        }
        return new Leaves(numbers, objects, marked);
    }

    /** The value at which a parser of this text stands. The parser moves to that value's last token. */
    JsonText take(JsonParser parser) {
        return new JsonText(bytes, from, parser);
    }

    Leaves leaves() {
        return leaves;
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
