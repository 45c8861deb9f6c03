package dev.deckle.json;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.io.JsonSyntax;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import java.math.BigDecimal;
import java.util.Base64;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** One element of a tensor's {@code data}. Reading refuses what the dtype cannot hold; it never wraps or truncates. */
final class Elements {
    static final String BASE64 = "base64";

    private Elements() {}

    static void write(Buffer buffer, int index, ValueWriter out) {
        if (buffer.dtype().isFloating()) {
            // A float32 is written as the float64 that equals it, so a reader of either width gets it exactly.
            out.real(buffer.getDouble(index));
        } else if (buffer.dtype().isInteger()) {
            out.json().writeNumber(buffer.getLong(index));
        } else {
            out.value(buffer.get(index));
        }
    }

    /** Stores the value at which {@code parser}, a parser of {@code text}, stands. */
    static void read(JsonText text, JsonParser parser, Buffer buffer, int index) {
        DType dtype = buffer.dtype();
        JsonToken token = parser.currentToken();
        if (dtype.isFloating()) {
            buffer.setDouble(index, real(parser, dtype));
        } else if (dtype.isInteger()) {
            buffer.setLong(index, integer(parser, dtype));
        } else if (dtype == DType.BOOL && token.isBoolean()) {
            buffer.set(index, token == JsonToken.VALUE_TRUE);
        } else if (dtype == DType.STRING && token == JsonToken.VALUE_STRING) {
            buffer.set(index, JsonSyntax.utf8(parser));
        } else if (dtype == DType.STRING && token == JsonToken.START_OBJECT) {
            buffer.set(index, base64(text.take(parser)));
        } else if (dtype == DType.VARIANT && token == JsonToken.START_OBJECT) {
            buffer.set(index, ValueReader.input(text.take(parser)));
        } else {
            throw unfit(parser, dtype);
        }
    }

    private static double real(JsonParser parser, DType dtype) {
        if (parser.currentToken().isNumeric()) {
            double value = JsonSyntax.decimal(parser);
            if (dtype == DType.FLOAT32 && Double.isFinite(value) && Float.isInfinite((float) value)) {
                throw unfit(parser, dtype);
            }
            return value;
        }
        Double named =
                parser.currentToken() == JsonToken.VALUE_STRING ? JsonSyntax.nonFinite(parser.getString()) : null;
        if (named == null) {
            throw unfit(parser, dtype);
        }
        return named;
    }

    private static long integer(JsonParser parser, DType dtype) {
        if (!parser.currentToken().isNumeric() || parser.isNaN()) {
            throw unfit(parser, dtype);
        }
        long value;
        try {
            boolean plain = parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                    && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
            value = plain ? parser.getLongValue() : new BigDecimal(parser.getString()).longValueExact();
        } catch (ArithmeticException | NumberFormatException e) {
            throw unfit(parser, dtype);
        }
        if (value < dtype.minInteger() || value > dtype.maxInteger()) {
            throw unfit(parser, dtype);
        }
        return value;
    }

    static boolean isBase64(JsonText object) {
        return object.members().size() == 1 && object.has(BASE64);
    }

    static Bytes base64(JsonText object) {
        try {
            return Bytes.wrap(Base64.getDecoder().decode(object.get(BASE64, JsonText::asString)));
        } catch (IllegalArgumentException e) {
            throw VALUE_ERROR.of("%s is not base64", object.<String>get(BASE64, JsonText::describe));
        }
    }

    private static DeckleException unfit(JsonParser parser, DType dtype) {
        return VALUE_ERROR.of("%s cannot hold %s; change the value or the dtype", dtype, JsonSyntax.describe(parser));
    }
}
