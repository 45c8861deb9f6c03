package dev.deckle.json;

import com.google.common.base.Utf8;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.None;
import dev.deckle.io.BoundedOutput;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.Tensor;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/** Writes values as JSON, within the current budget. docs/rest.md describes the form. */
public final class ValueWriter {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .disable(
                    StreamWriteFeature.AUTO_CLOSE_CONTENT,
                    StreamWriteFeature.AUTO_CLOSE_TARGET,
                    StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            // The budget limits the depth, with a message for the user.
            .streamWriteConstraints(StreamWriteConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .build();

    private final JsonGenerator json;
    private final Budget budget = Budget.current();

    private final @Nullable JsonDocument document;

    private ValueWriter(JsonGenerator json, @Nullable JsonDocument document) {
        this.json = json;
        this.document = document;
    }

    /** The UTF-8 of what {@code content} writes, or LimitExceeded as soon as that passes {@code maxBytes}. */
    public static byte[] write(long maxBytes, Consumer<ValueWriter> content) {
        return BoundedOutput.collect(maxBytes, output -> write(output, null, content));
    }

    /** With a {@code document}, large tensors are left for it to stream. */
    static void write(OutputStream output, @Nullable JsonDocument document, Consumer<ValueWriter> content) {
        JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), output);
        content.accept(new ValueWriter(json, document));
        json.close();
    }

    /** Writes a tensor's elements in nested lists. */
    void data(Tensor tensor) {
        if (document == null || !document.defer(tensor, this)) {
            NestedData.write(tensor, this);
        }
    }

    /** For what is written around the values. */
    public JsonGenerator json() {
        return json;
    }

    public void member(String name, @Nullable Object value) {
        json.writeName(name);
        value(value);
    }

    /** Writes a Python value. One that has no form of its own is {@code {"kind": "object", "repr": ...}}. */
    public void value(@Nullable Object value) {
        budget.poll();
        if (value == null || value == None.NONE) {
            json.writeNull();
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof Long || value instanceof Integer) {
            json.writeNumber(((Number) value).longValue());
        } else if (value instanceof Double number) {
            real(number);
        } else if (value instanceof BigInteger) {
            json.writeNumber(Py.repr(value));
        } else if (value instanceof String text) {
            json.writeString(text);
        } else if (value instanceof Bytes bytes) {
            bytes(bytes.array());
        } else {
            budget.enter();
            try {
                composite(value);
            } finally {
                budget.leave();
            }
        }
    }

    void real(double number) {
        if (Double.isFinite(number)) {
            json.writeNumber(number);
        } else {
            json.writeString(Double.toString(number));
        }
    }

    private void bytes(byte[] bytes) {
        if (Utf8.isWellFormed(bytes)) {
            json.writeUTF8String(bytes, 0, bytes.length);
        } else {
            budget.charge(2L * bytes.length);
            json.writeStartObject()
                    .writeStringProperty(Elements.BASE64, Base64.getEncoder().encodeToString(bytes))
                    .writeEndObject();
        }
    }

    private void composite(Object value) {
        if (value instanceof List<?> items) {
            json.writeStartArray();
            items.forEach(this::value);
            json.writeEndArray();
            return;
        }
        Form<?> form = Forms.describing(value);
        json.writeStartObject();
        if (form == null) {
            member("kind", "object");
            member("repr", Py.repr(value));
        } else {
            member("kind", form.kind());
            form.write(value, this);
        }
        json.writeEndObject();
    }

    /** Writes a member that is an object of these names and values. */
    void members(String name, Map<String, ?> values) {
        json.writeObjectPropertyStart(name);
        values.forEach(this::member);
        json.writeEndObject();
    }
}
