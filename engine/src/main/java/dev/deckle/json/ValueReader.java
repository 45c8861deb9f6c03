package dev.deckle.json;

import dev.deckle.interpreter.number.Ints;
import dev.deckle.interpreter.value.None;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.io.JsonColumns;
import dev.deckle.io.JsonSyntax;
import dev.deckle.runtime.Budget;
import java.util.function.Function;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Reads values from JSON, within the current budget. An object with a {@code kind} means the same everywhere; the
 * methods differ in what they make of a plain array.
 */
public final class ValueReader {
    private ValueReader() {}

    /** A value for code to use: a plain array is a tensor, be it dense, ragged or structured. */
    public static Object input(JsonText text) {
        if (text.isArray()) {
            return holdsTyped(text) ? PyList.from(text.mapItems(ValueReader::input)) : columns(text);
        }
        return checked(text, ValueReader::input);
    }

    /**
     * An argument of a function. A plain array stays a list, since only the function knows whether it stands for a
     * tensor or for axes; but one of plain objects is a structured tensor.
     */
    public static Object argument(JsonText text) {
        if (!text.isArray()) {
            return checked(text, ValueReader::argument);
        }
        if (holdsTyped(text)) {
            return PyList.from(text.mapItems(ValueReader::argument));
        }
        return text.leaves().objects() ? columns(text) : list(text);
    }

    /** An argument that holds several tensors, each read as an {@link #argument}. */
    public static Object arguments(JsonText text) {
        return text.leaves().objects() ? PyList.from(text.mapItems(ValueReader::argument)) : argument(text);
    }

    /** Plain arrays and objects are lists and dicts. */
    public static Object python(JsonText text) {
        return text.isArray() ? list(text) : single(text, ValueReader::python);
    }

    /** A value that must be some kind of tensor: a plain number or object is one too. */
    public static Object tensor(JsonText text) {
        return text.isArray() || (text.isObject() && isTyped(text)) ? input(text) : columns(text);
    }

    /** Whether values of this class can be sent in at all. */
    public static boolean canRead(Class<?> type) {
        return Forms.reads(type);
    }

    private static Object columns(JsonText text) {
        return text.stream(JsonColumns::read);
    }

    private static Object checked(JsonText text, Function<JsonText, Object> member) {
        if (text.isObject()) {
            Forms.refuseUnknownKind(text);
        }
        return single(text, member);
    }

    private static Object single(JsonText text, Function<JsonText, Object> member) {
        if (!text.isObject()) {
            return text.stream(parser -> scalar(parser, false));
        }
        Form<?> form = Forms.namedBy(text);
        if (form != null) {
            return form.reader().apply(text);
        }
        return Elements.isBase64(text) ? Elements.base64(text) : PyDict.from(text.mapMembers(member));
    }

    private static boolean isTyped(JsonText object) {
        return Forms.namedBy(object) != null || Elements.isBase64(object);
    }

    /** Whether a typed value is at the bottom of nested arrays. */
    private static boolean holdsTyped(JsonText array) {
        return array.leaves().marked()
                && array.stream(parser -> {
                    while (!parser.streamReadContext().inRoot()) {
                        Budget.current().poll();
                        if (parser.nextToken() == JsonToken.START_OBJECT && isTyped(array.take(parser))) {
                            return true;
                        }
                    }
                    return false;
                });
    }

    private static Object list(JsonText text) {
        return text.stream(parser -> item(text, parser, text.leaves().numbers()));
    }

    private static Object item(JsonText text, JsonParser parser, boolean amongNumbers) {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            return python(text.take(parser));
        } else if (parser.currentToken() != JsonToken.START_ARRAY) {
            return scalar(parser, amongNumbers);
        }
        PyList list = new PyList();
        try (Budget.Hold ignored = Budget.current().hold(list)) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                list.add(item(text, parser, amongNumbers));
            }
            return list;
        }
    }

    private static Object scalar(JsonParser parser, boolean amongNumbers) {
        Budget.current().charge(16L + parser.getStringLength());
        return switch (parser.currentToken()) {
            case VALUE_NULL -> None.NONE;
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NUMBER_FLOAT -> JsonSyntax.decimal(parser);
            case VALUE_NUMBER_INT ->
                parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? Ints.of(parser.getBigIntegerValue())
                        : Long.valueOf(parser.getLongValue());
            default -> {
                Double number = amongNumbers ? JsonSyntax.nonFinite(parser.getString()) : null;
                yield number == null ? parser.getString() : number;
            }
        };
    }
}
