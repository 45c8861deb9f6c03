package dev.deckle.backend.files;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.Hashing;
import dev.deckle.io.DataFiles;
import dev.deckle.io.Loaded;
import dev.deckle.runtime.Census;
import dev.deckle.runtime.Headroom;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** What the stored files of people and labs were lately read as. It is emptied when the heap runs short. */
@Component
public class ParsedFiles implements Headroom.Cache {
    private static final int KILOBYTE = 1024;

    /** The name is part of it because its extension says how the bytes are read. */
    private record Version(String holder, String name, String sha256) {}

    private final Cache<Version, Loaded> parsed = Caffeine.newBuilder()
            .maximumWeight(Runtime.getRuntime().maxMemory() / 4 / KILOBYTE)
            .weigher((Version version, Loaded loaded) -> (int) (Census.measure(loaded) / KILOBYTE) + 1)
            .expireAfterAccess(Duration.ofHours(1))
            .softValues()
            .build();

    ParsedFiles() {
        Headroom.register(this);
    }

    static String sha256(byte[] content) {
        return Hashing.sha256().hashBytes(content).toString();
    }

    /**
     * A file's value, read from {@code content} within the current budget unless it is cached.
     *
     * @param holder the id of the person or lab that has the file
     * @param content gives nothing if the file has gone, and may give a later version
     */
    public Optional<Loaded> find(String holder, String name, String sha256, Supplier<Optional<byte[]>> content) {
        // Not under the cache's lock: reading gives way to other runs, which might want this file too.
        return Optional.ofNullable(parsed.getIfPresent(new Version(holder, name, sha256)))
                .or(() -> content.get().map(bytes -> {
                    Loaded loaded = DataFiles.read(name, bytes);
                    put(holder, name, sha256(bytes), loaded);
                    return loaded;
                }));
    }

    void put(String holder, String name, String sha256, Loaded loaded) {
        parsed.put(new Version(holder, name, sha256), loaded);
    }

    void forget(String holder, String name) {
        parsed.asMap().keySet().removeIf(version -> version.holder.equals(holder) && version.name.equals(name));
    }

    @Override
    public boolean drop() {
        boolean held = !parsed.asMap().isEmpty();
        parsed.invalidateAll();
        return held;
    }
}
