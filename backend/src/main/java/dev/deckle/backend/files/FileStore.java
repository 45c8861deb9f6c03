package dev.deckle.backend.files;

import dev.deckle.backend.compute.Uploads;
import dev.deckle.backend.http.Bodies;
import dev.deckle.backend.http.Owner;
import dev.deckle.io.FileSource;
import dev.deckle.io.Loaded;
import dev.deckle.runtime.Budget;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Keeps each file's bytes as they were sent, in the database, so that any replica and any later version can read them.
 * What they parse to is only cached.
 */
@Repository
class FileStore implements Uploads {
    private static final String ONE_FILE = " from data_file where owner = ? and name = ?";

    private record Stored(String sha256, long sizeBytes) {}

    private final JdbcClient database;
    private final ParsedFiles parsed;

    FileStore(JdbcClient database, ParsedFiles parsed) {
        this.database = database;
        this.parsed = parsed;
    }

    /** Adds or replaces a file. {@code description} is its JSON in a listing, and {@code loaded} what it was read as. */
    void put(Owner owner, String name, byte[] content, String description, Loaded loaded) {
        String sha256 = ParsedFiles.sha256(content);
        database.sql("""
                        insert into data_file (owner, name, sha256, size_bytes, description, content)
                        values (?, ?, ?, ?, ?, ?)
                        on conflict (owner, name) do update set sha256 = excluded.sha256,
                            size_bytes = excluded.size_bytes, description = excluded.description,
                            content = excluded.content""")
                .params(owner.id(), name, sha256, content.length, description, content)
                .update();
        parsed.forget(owner.id(), name);
        parsed.put(owner.id(), name, sha256, loaded);
    }

    /** What the owner's other files take. */
    long bytesBeside(Owner owner, String name) {
        return database.sql(
                        "select coalesce(sum(size_bytes + octet_length(description)), 0) from data_file where owner = ? and name <> ?")
                .params(owner.id(), name)
                .query(Long.class)
                .single();
    }

    List<String> descriptions(Owner owner) {
        return database.sql("select description from data_file where owner = ? order by name")
                .param(owner.id())
                .query((row, index) -> row.getString(1))
                .list();
    }

    Optional<byte[]> download(Owner owner, String name) {
        return stored(owner, name).flatMap(file -> Bodies.withRoomFor(file.sizeBytes, () -> content(owner, name)));
    }

    private Optional<byte[]> content(Owner owner, String name) {
        return database.sql("select content" + ONE_FILE)
                .params(owner.id(), name)
                .query((row, index) -> row.getBytes(1))
                .optional();
    }

    /** Tells whether there was such a file. */
    boolean delete(Owner owner, String name) {
        parsed.forget(owner.id(), name);
        return database.sql("delete" + ONE_FILE).params(owner.id(), name).update() > 0;
    }

    @Override
    public Map<String, String> hashes(Owner owner) {
        Map<String, String> hashes = new TreeMap<>();
        database.sql("select name, sha256 from data_file where owner = ?")
                .param(owner.id())
                .query((RowCallbackHandler) row -> hashes.put(row.getString(1), row.getString(2)));
        return hashes;
    }

    @Override
    public FileSource of(Owner owner) {
        return new FileSource() {
            @Override
            public Optional<Loaded> find(String name) {
                return FileNames.isValid(name) ? load(owner, name) : Optional.empty();
            }

            @Override
            public List<String> names() {
                return List.copyOf(hashes(owner).keySet());
            }
        };
    }

    private Optional<Stored> stored(Owner owner, String name) {
        return database.sql("select sha256, size_bytes" + ONE_FILE)
                .params(owner.id(), name)
                .query((row, index) -> new Stored(row.getString(1), row.getLong(2)))
                .optional();
    }

    private Optional<Loaded> load(Owner owner, String name) {
        return stored(owner, name)
                .flatMap(file -> parsed.find(owner.id(), name, file.sha256, () -> {
                    Budget.current().charge(file.sizeBytes);
                    return content(owner, name);
                }));
    }
}
