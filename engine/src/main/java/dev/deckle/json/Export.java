package dev.deckle.json;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;

import dev.deckle.interpreter.Py;
import dev.deckle.io.ArrowWriter;
import dev.deckle.io.BoundedOutput;
import dev.deckle.io.CsvWriter;
import dev.deckle.io.JsonColumns;
import dev.deckle.library.Library;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;

/** The formats in which a value can be saved. {@code dk.load} reads each of them back. */
public enum Export {
    /** Plain lists and objects. Every value has this form. */
    JSON("application/json"),
    /** Keeps dtypes and shapes. */
    ARROW("application/vnd.apache.arrow.file"),
    /** For a flat table. */
    CSV("text/csv;charset=utf-8");

    private static final long MAX_BYTES = 256L << 20;

    private final String mediaType;

    Export(String mediaType) {
        this.mediaType = mediaType;
    }

    public static Export of(String extension) {
        return Arrays.stream(values())
                .filter(format -> format.extension().equals(extension))
                .findFirst()
                .orElseThrow(
                        () -> NOT_SUPPORTED.of("a value can be saved as json, arrow or csv, not as '%s'", extension));
    }

    public String extension() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String mediaType() {
        return mediaType;
    }

    /** The file's bytes, made within the current budget. A value that the format cannot hold is refused. */
    public byte[] write(Object value) {
        // The library is slow to build, and only JSON of Python's own values, which a variant may hold, needs it.
        if (this == JSON && !(value instanceof Tensor tensor && tensor.dtype() != DType.VARIANT)) {
            Library.standard().activate();
        }
        try (Budget.Hold ignored = Budget.current().hold(value)) {
            return switch (this) {
                case JSON -> ValueWriter.write(MAX_BYTES, out -> new PlainJson(out).write(value));
                case ARROW -> new ArrowWriter(asTensor(value), Map.of()).file(MAX_BYTES);
                case CSV -> BoundedOutput.collect(MAX_BYTES, output -> CsvWriter.write(asTable(value), output));
            };
        }
    }

    /** A value as a tensor or a structured tensor. Lists and dicts become what their JSON would load as. */
    public static Object asTensor(Object given) {
        Object value = unwrapped(given);
        if (isTensor(value)) {
            return value;
        }
        try {
            return JsonText.parse(JSON.write(value)).stream(JsonColumns::read);
        } catch (MalformedJson e) {
            throw NOT_SUPPORTED.of("%s is nested too deeply to be a table; save it as JSON", Py.describe(value));
        } catch (DeckleException e) {
            throw e.kind().isCatchable() ? e.within("only JSON can hold this value") : e;
        }
    }

    /** One record of equally long vectors, which is what a dict of columns becomes, is a table of them. */
    private static Object asTable(Object value) {
        Object tensor = asTensor(value);
        if (tensor instanceof StructuredTensor record && record.shape().rank() == 0) {
            var shapes = record.fields().values().stream()
                    .map(StructuredTensor::shapeOf)
                    .distinct()
                    .toList();
            if (shapes.size() == 1 && shapes.get(0).rank() == 1) {
                return StructuredTensor.fromFields(record.fields(), shapes.get(0));
            }
        }
        return tensor;
    }

    /** The tensor in a variable or a NumPy array; any other value is itself. */
    static Object unwrapped(Object value) {
        return value instanceof TensorLike like ? like.toTensor() : value;
    }

    private static boolean isTensor(Object value) {
        return value instanceof Tensor || value instanceof StructuredTensor;
    }
}
