package dev.deckle.backend.notebooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.springframework.http.HttpStatus.CONFLICT;
import static org.springframework.http.HttpStatus.CONTENT_TOO_LARGE;
import static org.springframework.http.HttpStatus.NOT_FOUND;

import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.http.Secrets;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.format.Ipynb;
import dev.deckle.notebook.format.IpynbWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Keeps notebooks and their earlier versions. A save is one insert, so it is whole or absent after any crash, and of two
 * saves of the same version only one gets in. Every method takes the owner, and finds nobody else's notebooks.
 */
@Repository
public class NotebookStore {
    static final int MAX_CELLS = 2000;
    static final int MAX_BYTES = 16 << 20;

    private static final int RECENT_VERSIONS = 50;
    private static final int SAVES_PER_THINNING = 16;
    private static final Duration OLD_VERSION_SPACING = Duration.ofMinutes(10);

    private static final String SUMMARY =
            "select n.id, v.title, v.version, v.seed, v.saved_at, n.trashed, v.cell_count";
    private static final String OF_OWNER =
            " from notebook n join notebook_version v on v.notebook_id = n.id where n.owner = ?";
    private static final String LATEST =
            " and v.version = (select max(version) from notebook_version where notebook_id = n.id)";

    private final JdbcClient database;
    private final NotebookRules rules;

    NotebookStore(JdbcClient database, Optional<NotebookRules> rules) {
        this.database = database;
        this.rules = rules.orElse(NotebookRules.NONE);
    }

    public Saved create(Owner owner, Notebook notebook) {
        String id = Secrets.newId();
        String content = content(notebook);
        // Without a version it shows nowhere, so the two need no transaction.
        database.sql("insert into notebook (id, owner, trashed) values (?, ?, false)")
                .params(id, owner.id())
                .update();
        return append(id, 1, notebook, content, false).orElseThrow();
    }

    public List<Summary> list(Owner owner, boolean trashed) {
        return database.sql(SUMMARY + OF_OWNER + " and n.trashed = ?" + LATEST + " order by v.saved_at desc, n.id")
                .params(owner.id(), trashed)
                .query(NotebookStore::summary)
                .list();
    }

    public Summary summary(Owner owner, String id) {
        return database.sql(SUMMARY + OF_OWNER + " and n.id = ?" + LATEST)
                .params(owner.id(), id)
                .query(NotebookStore::summary)
                .optional()
                .orElseThrow(() -> missing(id));
    }

    public boolean has(Owner owner, String id) {
        return database.sql("select 1 from notebook where owner = ? and id = ?")
                .params(owner.id(), id)
                .query(Integer.class)
                .optional()
                .isPresent();
    }

    public Saved get(Owner owner, String id) {
        return database.sql(SUMMARY + ", v.content" + OF_OWNER + " and n.id = ?" + LATEST)
                .params(owner.id(), id)
                .query(NotebookStore::saved)
                .optional()
                .orElseThrow(() -> missing(id));
    }

    public List<Summary> versions(Owner owner, String id) {
        List<Summary> versions = database.sql(SUMMARY + OF_OWNER + " and n.id = ? order by v.version desc")
                .params(owner.id(), id)
                .query(NotebookStore::summary)
                .list();
        if (versions.isEmpty()) {
            throw missing(id);
        }
        return versions;
    }

    public Saved version(Owner owner, String id, long version) {
        return database.sql(SUMMARY + ", v.content" + OF_OWNER + " and n.id = ? and v.version = ?")
                .params(owner.id(), id, version)
                .query(NotebookStore::saved)
                .optional()
                .orElseThrow(() -> new Refusal(NOT_FOUND, "you have no version %d of a notebook '%s'", version, id));
    }

    /**
     * Saves what {@code change} makes of the latest version, and returns once that is on disk.
     *
     * @param base the version that the change is meant for, or null for whichever is the latest
     */
    public Saved update(Owner owner, String id, @Nullable Long base, UnaryOperator<Notebook> change) {
        return save(owner, id, base, change, false);
    }

    /**
     * As {@link #update}, for a change that the server makes itself. No rules apply to it, and what it replaces stays in
     * the history.
     */
    public Saved rewrite(Owner owner, String id, UnaryOperator<Notebook> change) {
        return save(owner, id, null, change, true);
    }

    /** Saves an earlier version again, as the latest. */
    Saved restore(Owner owner, String id, long version) {
        Notebook earlier = version(owner, id, version).notebook();
        return rewrite(owner, id, latest -> rules.restored(id, latest, earlier));
    }

    private Saved save(Owner owner, String id, @Nullable Long base, UnaryOperator<Notebook> change, boolean rewritten) {
        while (true) {
            Saved latest = get(owner, id);
            Notebook changed = change.apply(latest.notebook());
            long version = latest.summary().version();
            if (changed.equals(latest.notebook())) {
                return latest;
            } else if (base != null && base != version) {
                throw new Refusal(
                        CONFLICT,
                        "the notebook is at version %d and this change is to version %d, so it was not saved; get the"
                                + " notebook and make the change again",
                        version,
                        base);
            }
            changed = rewritten ? changed : rules.edited(id, latest.notebook(), changed);
            String content = content(changed);
            if (latest.summary().trashed()) {
                setTrashed(owner, id, false);
            }
            thin(id, version);
            Optional<Saved> saved = append(id, version + 1, changed, content, rewritten);
            if (saved.isPresent()) {
                return saved.get();
            }
        }
    }

    /** Nothing if another save has taken that version. */
    private Optional<Saved> append(String id, long version, Notebook notebook, String content, boolean rewritten) {
        long now = Instant.now().toEpochMilli();
        int cells = notebook.cells().size();
        int added = database.sql("""
                        insert into notebook_version (notebook_id, version, saved_at, title, seed, cell_count, content, rewritten)
                        select id, ?, ?, ?, ?, ?, ?, ? from notebook where id = ?
                            and not exists (select 1 from notebook_version where notebook_id = ? and version >= ?)
                        on conflict do nothing""")
                .params(version, now, notebook.title(), notebook.seed(), cells, content, rewritten, id, id, version)
                .update();
        var summary =
                new Summary(id, notebook.title(), version, notebook.seed(), Instant.ofEpochMilli(now), false, cells);
        return added == 0 ? Optional.empty() : Optional.of(new Saved(summary, notebook));
    }

    /**
     * Of the versions that are no longer recent, keeps the last of each stretch of time, and those that then lost a cell
     * or were rewritten.
     */
    private void thin(String id, long latest) {
        if (latest % SAVES_PER_THINNING != 0) {
            return;
        }
        long last = latest - RECENT_VERSIONS;
        long spacing = OLD_VERSION_SPACING.toMillis();
        database.sql("""
                        delete from notebook_version where notebook_id = ? and version in (
                            select v.version from notebook_version v
                            join notebook_version w on w.notebook_id = v.notebook_id and w.version = v.version + 1
                            where v.notebook_id = ? and v.version > ? and v.version <= ?
                                and w.saved_at / ? = v.saved_at / ? and w.cell_count >= v.cell_count
                            and not w.rewritten)""")
                .params(id, id, Math.max(1, last - SAVES_PER_THINNING), last, spacing, spacing)
                .update();
    }

    public void setTrashed(Owner owner, String id, boolean trashed) {
        int changed = database.sql("update notebook set trashed = ? where owner = ? and id = ?")
                .params(trashed, owner.id(), id)
                .update();
        if (changed == 0) {
            throw missing(id);
        }
    }

    /** Deletes a notebook that is in the trash, with all its versions. */
    public void purge(Owner owner, String id) {
        rules.checkPurge(summary(owner, id).id());
        int deleted = database.sql("delete from notebook where owner = ? and id = ? and trashed")
                .params(owner.id(), id)
                .update();
        if (deleted == 0) {
            throw new Refusal(
                    CONFLICT,
                    "'%s' is not in the trash; put it there first",
                    summary(owner, id).title());
        }
    }

    static void checkCount(List<Cell> cells) {
        if (cells.size() > MAX_CELLS) {
            throw new Refusal(CONTENT_TOO_LARGE, "a notebook holds at most %,d cells; split it", MAX_CELLS);
        }
    }

    private static String content(Notebook notebook) {
        checkCount(notebook.cells());
        String content = IpynbWriter.stored(notebook);
        if (content.length() > MAX_BYTES) {
            throw new Refusal(
                    CONTENT_TOO_LARGE,
                    "a notebook holds %d MB; upload large data as a file, and read it with dk.load",
                    MAX_BYTES >> 20);
        }
        return content;
    }

    private static Summary summary(ResultSet row, int index) throws SQLException {
        return new Summary(
                row.getString(1),
                row.getString(2),
                row.getLong(3),
                row.getLong(4),
                Instant.ofEpochMilli(row.getLong(5)),
                row.getBoolean(6),
                row.getInt(7));
    }

    private static Saved saved(ResultSet row, int index) throws SQLException {
        return new Saved(summary(row, index), Ipynb.read(row.getString(8).getBytes(UTF_8)));
    }

    private static Refusal missing(String id) {
        return new Refusal(NOT_FOUND, "you have no notebook '%s'; GET /api/v1/notebooks lists those you have", id);
    }
}
