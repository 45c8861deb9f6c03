package dev.deckle.backend.labs;

import static org.springframework.http.HttpStatus.CONFLICT;

import dev.deckle.backend.files.ParsedFiles;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.io.FileSource;
import dev.deckle.io.Loaded;
import dev.deckle.runtime.Budget;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Keeps the files of labs and submissions by their hashes, so that no later upload changes a grade. */
@ClassroomOnly
@Repository
class LabFiles {
    private static final String ONE_FILE = " from lab_file where lab_id = ? and sha256 = ?";

    private final JdbcClient database;
    private final ParsedFiles parsed;

    LabFiles(JdbcClient database, ParsedFiles parsed) {
        this.database = database;
        this.parsed = parsed;
    }

    /** Copies those of an owner's uploads that the lab lacks. Refuses with 409 if one no longer has its hash. */
    void keep(String labId, Owner owner, Map<String, String> hashes) {
        hashes.forEach((name, sha256) -> {
            database.sql("""
                            insert into lab_file (lab_id, sha256, added_by, size_bytes, content)
                            select ?, sha256, owner, size_bytes, content from data_file
                            where owner = ? and name = ? and sha256 = ? on conflict do nothing""").params(labId, owner.id(), name, sha256).update();
            if (size(labId, sha256).isEmpty()) {
                throw new Refusal(CONFLICT, "the file '%s' was changed meanwhile; try again", name);
            }
        });
    }

    private Optional<Long> size(String labId, String sha256) {
        return database.sql("select size_bytes" + ONE_FILE)
                .params(labId, sha256)
                .query(Long.class)
                .optional();
    }

    long bytesAddedBy(Owner owner) {
        return database.sql("select coalesce(sum(size_bytes), 0) from lab_file where added_by = ?")
                .param(owner.id())
                .query(Long.class)
                .single();
    }

    /** The files that have been kept for a lab, under these names. */
    FileSource of(String labId, Map<String, String> hashes) {
        return new FileSource() {
            @Override
            public Optional<Loaded> find(String name) {
                return Optional.ofNullable(hashes.get(name))
                        .map(sha256 -> parsed.find(labId, name, sha256, () -> content(labId, sha256))
                                .orElseThrow(() -> LabStore.missing(labId)));
            }

            @Override
            public List<String> names() {
                return hashes.keySet().stream().sorted().toList();
            }
        };
    }

    private Optional<byte[]> content(String labId, String sha256) {
        size(labId, sha256).ifPresent(Budget.current()::charge);
        return database.sql("select content" + ONE_FILE)
                .params(labId, sha256)
                .query((row, index) -> row.getBytes(1))
                .optional();
    }

    /** The hash of each file by its name; of two with one name, that in {@code over}. */
    static Map<String, String> overlaid(Map<String, String> under, Map<String, String> over) {
        Map<String, String> hashes = new TreeMap<>(under);
        hashes.putAll(over);
        return hashes;
    }

    /** What a student's cells load. An upload of theirs can stand in neither for the lab's files nor for an example. */
    static FileSource over(FileSource labs, FileSource uploads) {
        return new FileSource() {
            @Override
            public Optional<Loaded> find(String name) {
                return labs.find(name)
                        .or(() -> FileSource.examples().find(name))
                        .or(() -> uploads.find(name));
            }

            @Override
            public List<String> names() {
                return labs.names();
            }
        };
    }
}
