package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;

import com.google.common.io.Files;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Reads a data file in the format that its name's extension gives. */
public final class DataFiles {
    private static final Map<String, Format> FORMATS = Map.of("json", JsonFile::read);

    private DataFiles() {}

    private interface Format {
        Loaded read(String name, byte[] content);
    }

    /** Reads {@code content} within the current budget. What cannot be a tensor is refused with its place. */
    public static Loaded read(String name, byte[] content) {
        Format format = FORMATS.get(Files.getFileExtension(name).toLowerCase(Locale.ROOT));
        if (format == null) {
            throw NOT_SUPPORTED.of(
                    "'%s' is not a kind of file that Deckle reads; its name must end in %s",
                    name,
                    new TreeSet<>(FORMATS.keySet()).stream().map("."::concat).collect(Collectors.joining(" or ")));
        }
        return format.read(name, content);
    }
}
