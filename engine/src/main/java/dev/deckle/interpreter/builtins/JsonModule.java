package dev.deckle.interpreter.builtins;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.JSON_DECODE_ERROR;
import static java.util.Objects.requireNonNull;

import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.text.CodePoints;
import dev.deckle.interpreter.text.Codecs;
import dev.deckle.interpreter.text.NumberText;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.DeckleException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** The {@code json} module, and its reading of text. */
final class JsonModule {
    private JsonModule() {}

    /** Made on first use. The budget sets every limit, and no table of names outlasts a run. */
    private static final class Parsers {
        static final JsonFactory FACTORY = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .maxNumberLength(Integer.MAX_VALUE)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .build();
    }

    static void declare(Names names) {
        names.module("json").importedAs("json").help("Plain values as JSON text, and back.");
        names.refuseAll(
                "a cell cannot open files; use loads and dumps, or upload one and read it with dk.load",
                "json.load",
                "json.dump");
        names.refuseAll(
                "json has only loads and dumps here",
                "json.JSONDecoder",
                "json.JSONEncoder",
                "json.decoder",
                "json.encoder");
        names.function(
                        "json.loads(s, *, cls=None, object_hook=None, parse_float=None, parse_int=None, parse_constant=None, object_pairs_hook=None)")
                .unsupported("cls", "object_hook", "parse_float", "parse_int", "parse_constant", "object_pairs_hook")
                .help("The lists, dicts and the rest that JSON text stands for.")
                .example("import json\njson.loads('{\"rows\": [[1, 2], [], null]}')")
                .body(args -> read(
                        args.get(0) instanceof Bytes bytes
                                ? Codecs.decode(bytes, "utf-8-sig", "strict")
                                : args.asString("s")));
        names.function(
                        "json.dumps(obj, *, skipkeys=False, ensure_ascii=True, check_circular=True, allow_nan=True, cls=None, indent=None, separators=None, default=None, sort_keys=False)")
                .unsupported("skipkeys", "check_circular", "cls")
                .help("A plain value as JSON text.")
                .example("import json\nprint(json.dumps({'rows': [[1, 2], None]}, indent=2))")
                .body(JsonDump::of);
    }

    private static Object read(String text) {
        // The parser gathers a long string in pieces, and then copies them.
        CodePoints.reserve(2L * text.length());
        try (JsonParser json = Parsers.FACTORY.createParser(ObjectReadContext.empty(), text)) {
            if (json.nextToken() == null) {
                throw malformed("Expecting value", json.currentLocation());
            }
            Object value = value(json);
            if (json.nextToken() != null) {
                throw malformed("Extra data", json.currentTokenLocation());
            }
            return value;
        } catch (JacksonException e) {
            throw malformed("Not valid JSON", e.getLocation());
        }
    }

    private static DeckleException malformed(String fault, TokenStreamLocation where) {
        return Errors.hinted(
                JSON_DECODE_ERROR,
                fault + ": line " + where.getLineNr() + " column " + where.getColumnNr(),
                "JSON has double quotes, true, false and null, and no comma before a closing bracket");
    }

    private static Object value(JsonParser json) {
        return switch (json.currentToken()) {
            case START_ARRAY -> Budget.deeper(() -> list(json));
            case START_OBJECT -> Budget.deeper(() -> dict(json));
            case VALUE_STRING -> CodePoints.charged(json.getString());
            case VALUE_NUMBER_INT -> requireNonNull(NumberText.parseInt(json.getString(), 10));
            case VALUE_NUMBER_FLOAT -> real(json);
            case VALUE_NULL -> NONE;
            default -> json.getBooleanValue();
        };
    }

    private static double real(JsonParser json) {
        // Jackson knows more spellings of infinity than Python does.
        if (json.getString().startsWith("+") || json.getString().endsWith("INF")) {
            throw malformed("Expecting value", json.currentTokenLocation());
        }
        return json.getDoubleValue();
    }

    private static PyList list(JsonParser json) {
        PyList list = new PyList();
        try (Budget.Hold ignored = Budget.current().hold(list)) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                list.add(value(json));
            }
        }
        return list;
    }

    private static PyDict dict(JsonParser json) {
        PyDict dict = new PyDict();
        try (Budget.Hold ignored = Budget.current().hold(dict)) {
            for (String key = json.nextName(); key != null; key = json.nextName()) {
                json.nextToken();
                dict.put(CodePoints.charged(key), value(json));
            }
        }
        return dict;
    }
}
