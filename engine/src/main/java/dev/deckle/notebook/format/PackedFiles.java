package dev.deckle.notebook.format;

import dev.deckle.io.FileSource;
import dev.deckle.io.Loaded;
import dev.deckle.json.ValueWriter;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.CodeMask;
import dev.deckle.notebook.Notebook;
import dev.deckle.runtime.Budget;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/**
 * Packs data files to travel inside an exported notebook. What travels is the tensor that a file loads as, so that no
 * reader is written twice and the values are the same in both places.
 */
public final class PackedFiles {
    private static final Pattern LOAD =
            Pattern.compile("\\bdk\\.load\\(\\s*+(?:name\\s*+=\\s*+)?(\u0001{2,}+)\\s*+\\)");
    private static final int CHUNK_BYTES = 1 << 16;

    private PackedFiles() {}

    /** The files that its code names outright, whether or not that code has run. */
    public static Set<String> namedIn(Notebook notebook) {
        Set<String> names = new TreeSet<>();
        notebook.cells().stream()
                .filter(Cell::isCode)
                .map(Cell::source)
                .forEach(source -> LOAD.matcher(CodeMask.of(source))
                        .results()
                        .forEach(call -> names.add(source.substring(call.start(1) + 1, call.end(1) - 1))));
        return names;
    }

    /**
     * One of the current evaluation's files as the Base64 of its gzipped REST form, if there is such a file.
     *
     * @param maxBytes of the REST form, past which it is LimitExceeded
     */
    public static Optional<String> pack(String name, long maxBytes) {
        return FileSource.current().stream()
                .flatMap(source -> source.find(name).stream())
                .findFirst()
                .map(Loaded::value)
                .map(value -> compress(ValueWriter.write(maxBytes, out -> out.value(value))));
    }

    private static String compress(byte[] json) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed, CHUNK_BYTES)) {
            for (int at = 0; at < json.length; at += CHUNK_BYTES) {
                Budget.current().poll(CHUNK_BYTES);
                out.write(json, at, Math.min(CHUNK_BYTES, json.length - at));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }
}
