package dev.deckle.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.deckle.json.Export;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.Tensor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Collectors;

/** Files for the tests, and short descriptions of what they load as. */
final class Samples {
    private Samples() {}

    /** One of the files that make_fixtures.py wrote. */
    static byte[] bytes(String name) {
        try {
            return Resources.toByteArray(Resources.getResource(Samples.class, name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Loaded fixture(String name) {
        return DataFiles.read(name, bytes(name));
    }

    /** In {@code text}, a tilde is a line break. */
    static Loaded load(String name, String text) {
        return DataFiles.read(name, text.replace('~', '\n').getBytes(UTF_8));
    }

    /** Plain JSON, without its double quotes around names and with single ones around text. */
    static String data(Object value) {
        return new String(Export.JSON.write(value), UTF_8)
                .replaceAll("\"([\\w.]+)\":", "$1:")
                .replace('"', '\'');
    }

    /** As in {@code (2,){a:int64(2, None)}}. */
    static String type(Object value) {
        if (value instanceof StructuredTensor records) {
            return records.fields().entrySet().stream()
                    .map(field -> field.getKey() + ":" + type(field.getValue()))
                    .collect(Collectors.joining(" ", records.shape() + "{", "}"));
        }
        return ((Tensor) value).dtype().toString() + ((Tensor) value).shape();
    }
}
