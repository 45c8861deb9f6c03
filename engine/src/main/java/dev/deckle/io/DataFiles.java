package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;

import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Reads a data file in the format that its name's extension gives. */
public final class DataFiles {
    private static final ImmutableMap<String, Format> FORMATS = ImmutableMap.of(
            ".json", JsonFile::read,
            ".jsonl", JsonFile::readLines,
            ".ndjson", JsonFile::readLines,
            ".csv", (name, content) -> CsvFile.read(name, content, ','),
            ".tsv", (name, content) -> CsvFile.read(name, content, '\t'),
            ".arrow", ArrowFile::read,
            ".arrows", ArrowFile::read,
            ".feather", ArrowFile::read,
            ".npy", NpyFile::read,
            ".geojson", JsonFile::read);

    private DataFiles() {}

    private interface Format {
        Loaded read(String name, byte[] content);
    }

    /** Reads {@code content} within the current budget. What cannot be a tensor is refused with its place. */
    public static Loaded read(String name, byte[] content) {
        return format(name).read(name, content);
    }

    /** As {@link #read(String, byte[])}, for a file on disk. */
    public static Loaded read(Path file) throws IOException {
        String name = String.valueOf(file.getFileName());
        Format format = format(name);
        Budget.current().charge(Files.size(file));
        return format.read(name, Files.readAllBytes(file));
    }

    /** Refuses a name whose extension is of no format that can be read. */
    public static void checkFormat(String name) {
        format(name);
    }

    @CanIgnoreReturnValue
    private static Format format(String name) {
        Format format =
                FORMATS.get(name.substring(Math.max(0, name.lastIndexOf('.'))).toLowerCase(Locale.ROOT));
        if (format == null) {
            throw NOT_SUPPORTED.of(
                    "'%s' is not a kind of file that Deckle reads; its name must end in one of %s",
                    name, String.join(" ", FORMATS.keySet()));
        }
        return format;
    }

    /** {@code fault}, placed on a line of a file. */
    static DeckleException placed(DeckleException fault, String file, int line) {
        return fault.within(file + ", line " + line).at(new Position(file, line, 1, line, 2));
    }
}
