package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Position;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;

/** A JSON or JSON Lines file, whose gaps are filled and whose faults are given a line and a column. */
final class JsonFile {
    private final String name;
    private final byte[] content;

    private JsonFile(String name, byte[] content) {
        this.name = name;
        this.content = content;
    }

    static Loaded read(String name, byte[] content) {
        return read(name, content, JsonColumns::fillingGaps);
    }

    static Loaded readLines(String name, byte[] content) {
        return read(name, content, JsonColumns::sequence);
    }

    private static Loaded read(String name, byte[] content, Function<JsonParser, Loaded> reader) {
        JsonFile file = new JsonFile(name, content);
        try (JsonParser parser = JsonSyntax.parser(content, 0, content.length)) {
            return file.read(parser, reader);
        } catch (JacksonException e) {
            throw file.place(VALUE_ERROR.of("this is not valid JSON: %s", JsonSyntax.explain(e)), e.getLocation());
        }
    }

    private Loaded read(JsonParser parser, Function<JsonParser, Loaded> reader) {
        try {
            JsonToken first = parser.nextToken();
            if (first == null || (first == JsonToken.VALUE_NULL && content.length <= "null\r\n".length())) {
                throw VALUE_ERROR.of("the file holds no data; it needs a JSON list or object");
            }
            Loaded loaded = reader.apply(parser);
            if (parser.nextToken() != null) {
                throw VALUE_ERROR.of(
                        "a second value starts here, but a .json file holds one; if there is one on each line, name it .jsonl");
            }
            return loaded;
        } catch (DeckleException e) {
            throw e.kind().isCatchable() ? place(e, parser.currentTokenLocation()) : e;
        }
    }

    private DeckleException place(DeckleException fault, @Nullable TokenStreamLocation at) {
        if (at == null || at.getLineNr() < 1 || at.getColumnNr() < 1) {
            return fault.within(name);
        }
        int line = at.getLineNr();
        int column = column(at);
        return fault.within(name + ", line " + line + ", column " + column)
                .at(new Position(name, line, column, line, column + 1));
    }

    /** In UTF-8 Jackson counts bytes, and an editor characters. */
    private int column(TokenStreamLocation at) {
        int column = at.getColumnNr();
        int end = (int) Math.min(at.getByteOffset(), content.length);
        for (int i = Math.max(0, end - at.getColumnNr() + 1); i < end; i++) {
            column -= (content[i] & 0xC0) == 0x80 ? 1 : 0;
        }
        return column;
    }
}
