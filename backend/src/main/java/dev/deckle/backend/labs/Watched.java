package dev.deckle.backend.labs;

import dev.deckle.io.FileSource;
import dev.deckle.io.Loaded;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Looks for a file in each of some sources, and notes the names of those that were found. */
final class Watched implements FileSource {
    private final List<FileSource> sources;
    private final Set<String> loaded = ConcurrentHashMap.newKeySet();

    Watched(FileSource... sources) {
        this.sources = List.of(sources);
    }

    @Override
    public Optional<Loaded> find(String name) {
        for (FileSource source : sources) {
            Optional<Loaded> found = source.find(name);
            if (found.isPresent()) {
                loaded.add(name);
                return found;
            }
        }
        return Optional.empty();
    }

    @Override
    public List<String> names() {
        return sources.stream().flatMap(source -> source.names().stream()).toList();
    }

    boolean hasLoaded(String name) {
        return loaded.contains(name);
    }
}
