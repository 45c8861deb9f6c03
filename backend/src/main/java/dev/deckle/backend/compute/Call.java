package dev.deckle.backend.compute;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static org.springframework.http.HttpStatus.BAD_REQUEST;

import dev.deckle.backend.http.Refusal;
import dev.deckle.io.ArrowFile;
import dev.deckle.json.JsonText;
import dev.deckle.structured.StructuredTensor;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The body of a compute request.
 *
 * @param members those of its JSON object, not yet read as values
 * @param columns the values that came as Arrow, by name
 */
record Call(Map<String, JsonText> members, Map<String, Object> columns) {
    private static final String REQUEST = "deckle.request";
    private static final String NAME = "deckle.name";
    private static final byte[] NO_ARGUMENTS = "{}".getBytes(StandardCharsets.UTF_8);

    static Call ofJson(byte[] body) {
        JsonText text = JsonText.parse(body.length == 0 ? NO_ARGUMENTS : body);
        if (!text.isObject()) {
            throw new Refusal(BAD_REQUEST, "the body must be a JSON object, not %s", text.describe());
        }
        return new Call(text.members(), Map.of());
    }

    /**
     * One or more Arrow streams. Each column is a value of its name, unless the stream's metadata names the whole table;
     * the rest of the body is JSON in the metadata.
     */
    static Call ofArrow(byte[] body) {
        Call call = ofJson(NO_ARGUMENTS);
        Map<String, Object> columns = new LinkedHashMap<>();
        for (ArrowFile.Table table : tables(body)) {
            if (!table.loaded().notices().isEmpty()) {
                throw VALUE_ERROR.of(
                        "a tensor has no gaps, so fill the nulls first; as a file, %s",
                        table.loaded().notices().get(0));
            }
            String json = table.metadata().get(REQUEST);
            call = json == null ? call : ofJson(json.getBytes(StandardCharsets.UTF_8));
            String name = table.metadata().get(NAME);
            Object value = table.loaded().value();
            Map<String, Object> named = name == null && value instanceof StructuredTensor records
                    ? records.fields()
                    : Map.of(name == null ? "value" : name, value);
            named.forEach((key, column) -> requireOnce(columns.put(key, column) == null, key));
        }
        call.members.keySet().forEach(key -> requireOnce(!columns.containsKey(key), key));
        return new Call(call.members, columns);
    }

    private static List<ArrowFile.Table> tables(byte[] body) {
        try {
            return ArrowFile.readAll(body);
        } catch (ArrowFile.Damaged e) {
            throw new Refusal(BAD_REQUEST, "the body: %s", e.getMessage());
        }
    }

    static void requireOnce(boolean once, String name) {
        if (!once) {
            throw new Refusal(BAD_REQUEST, "the body gives \"%s\" twice; leave one out", name);
        }
    }

    boolean has(String name) {
        return members.containsKey(name) || columns.containsKey(name);
    }

    /** Whether it was sent as a JSON object, which says its own kind. */
    boolean isTyped(String name) {
        return optional(name).filter(JsonText::isObject).isPresent();
    }

    /** A member, unless it is null or left out. */
    Optional<JsonText> optional(String name) {
        return Optional.ofNullable(members.get(name)).filter(text -> !text.isNull());
    }

    Optional<JsonText> object(String name) {
        optional(name).ifPresent(text -> require(text.isObject(), name, "an object of names and values", text));
        return optional(name);
    }

    static void require(boolean holds, String name, String expected, JsonText found) {
        if (!holds) {
            throw new Refusal(BAD_REQUEST, "\"%s\" must be %s, not %s", name, expected, found.describe());
        }
    }
}
