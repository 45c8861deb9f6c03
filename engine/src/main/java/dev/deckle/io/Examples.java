package dev.deckle.io;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The files that ship with Deckle. CREDITS.txt, beside them, says whose they are. */
final class Examples implements FileSource {
    static final Examples INSTANCE = new Examples();

    private static final List<String> NAMES = List.of("earthquakes.json", "seattle-weather.csv");

    private final Map<String, Loaded> loaded = new ConcurrentHashMap<>();

    private Examples() {}

    @Override
    public Optional<Loaded> find(String name) {
        if (NAMES.contains(name) && !loaded.containsKey(name)) {
            // Not under the map's lock: reading may give way to other runs, which might want this file too.
            loaded.put(name, read(name));
        }
        return Optional.ofNullable(loaded.get(name));
    }

    private static Loaded read(String name) {
        try {
            return DataFiles.read(
                    name, Resources.toByteArray(Resources.getResource(Examples.class, "examples/" + name)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public List<String> names() {
        return NAMES;
    }
}
