package dev.deckle.backend.labs;

import static org.springframework.http.HttpStatus.NOT_FOUND;

import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.labs.StoredLab.Edition;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.format.IpynbWriter;
import dev.deckle.notebook.grading.Lab;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Keeps labs, and which notebook is whose copy. It checks nobody's rights: {@link LabAccess} does. */
@ClassroomOnly
@Repository
class LabStore {
    private static final String LAB = """
            select l.id, l.class_id, l.title, l.published, l.due_at, l.revision, l.source_notebook, l.exercises,
                l.points, l.files, l.hidden_files""";
    private static final String OF_COPY = " from lab_copy c join lab l on l.id = c.lab_id"
            + " join class_member m on m.class_id = l.class_id and m.account_id = c.account_id"
            + " where c.notebook_id = ?";

    /** A person's notebook for a lab. The seed is theirs for good. */
    record Copy(String accountId, String notebookId, long seed) {
        Owner owner() {
            return new Owner(accountId);
        }
    }

    /** A lab with the notebook of the same revision. */
    record Whole(StoredLab stored, Lab lab) {}

    private final JdbcClient database;

    LabStore(JdbcClient database) {
        this.database = database;
    }

    Optional<StoredLab> find(String id) {
        return database.sql(LAB + " from lab l where l.id = ?")
                .param(id)
                .query(LabStore::lab)
                .optional();
    }

    Whole whole(String id) {
        return database.sql(LAB + ", l.content from lab l where l.id = ?")
                .param(id)
                .query((row, index) -> {
                    StoredLab stored = lab(row, index);
                    return new Whole(
                            stored,
                            new Lab(Columns.notebook(row, index))
                                    .withPoints(stored.edition().points()));
                })
                .optional()
                .orElseThrow(() -> missing(id));
    }

    /** Makes other changes to the lab and its reviews wait for the end of the current transaction. */
    void lock(String id) {
        if (database.sql("update lab set revision = revision where id = ?")
                        .param(id)
                        .update()
                == 0) {
            throw missing(id);
        }
    }

    static Refusal missing(String id) {
        return new Refusal(NOT_FOUND, "none of your classes has a lab '%s'", id);
    }

    /** In the order in which they were made. */
    List<StoredLab> ofClass(String classId) {
        return database.sql(LAB + " from lab l where l.class_id = ? order by l.created_at, l.id")
                .param(classId)
                .query(LabStore::lab)
                .list();
    }

    /** The lab that a notebook is a copy of, while its owner is in the class. */
    Optional<StoredLab> ofNotebook(String notebookId) {
        return database.sql(LAB + OF_COPY)
                .param(notebookId)
                .query(LabStore::lab)
                .optional();
    }

    /** The same, but only while the owner may see the lab as it is now. */
    Optional<StoredLab> visibleFrom(String notebookId) {
        return database.sql(LAB + OF_COPY + " and (l.published or m.teaches)")
                .param(notebookId)
                .query(LabStore::lab)
                .optional();
    }

    /** The labs that were last made from a notebook. */
    List<StoredLab> madeFrom(String notebookId) {
        return database.sql(LAB + " from lab l where l.source_notebook = ? order by l.created_at, l.id")
                .param(notebookId)
                .query(LabStore::lab)
                .list();
    }

    void create(StoredLab lab, Notebook notebook) {
        database.sql("""
                        insert into lab (id, class_id, title, published, due_at, created_at, revision, source_notebook,
                            exercises, points, files, hidden_files, content)
                        values (:id, :class, :title, :published, :due, :now, :revision, :source,
                            :exercises, :points, :files, :hidden, :content)""")
                .params(columns(lab))
                .param("now", Instant.now().toEpochMilli())
                .param("content", IpynbWriter.stored(notebook))
                .update();
    }

    void update(StoredLab lab, Notebook notebook) {
        database.sql("""
                        update lab set title = :title, published = :published, due_at = :due, revision = :revision,
                            source_notebook = :source, exercises = :exercises, points = :points, files = :files,
                            hidden_files = :hidden, content = :content
                        where id = :id""")
                .params(columns(lab))
                .param("content", IpynbWriter.stored(notebook))
                .update();
    }

    private static Map<String, Object> columns(StoredLab lab) {
        Edition edition = lab.edition();
        Map<String, Object> columns = new HashMap<>(Map.of(
                "id", lab.id(),
                "class", lab.classId(),
                "title", lab.title(),
                "published", lab.published(),
                "revision", edition.revision(),
                "source", edition.sourceNotebook(),
                "exercises", Columns.write(edition.exercises()),
                "points", Columns.write(edition.points()),
                "files", Columns.write(edition.files()),
                "hidden", Columns.write(edition.hiddenFiles())));
        columns.put("due", Columns.time(lab.dueAt()));
        return columns;
    }

    void setSource(String id, String notebookId) {
        database.sql("update lab set source_notebook = ? where id = ?")
                .params(notebookId, id)
                .update();
    }

    /** Students keep their notebooks, as ordinary ones. */
    void delete(String id) {
        database.sql("delete from lab where id = ?").param(id).update();
    }

    Optional<Copy> copy(String labId, String accountId) {
        return database.sql("select account_id, notebook_id, seed from lab_copy where lab_id = ? and account_id = ?")
                .params(labId, accountId)
                .query(LabStore::copy)
                .optional();
    }

    List<Copy> copies(String labId) {
        return database.sql("select account_id, notebook_id, seed from lab_copy where lab_id = ?")
                .param(labId)
                .query(LabStore::copy)
                .list();
    }

    /** False if the person has another copy than the notebook {@code replaced}, which is "" for none. */
    boolean setCopy(String labId, Copy copy, String replaced) {
        return database.sql("""
                        insert into lab_copy (lab_id, account_id, notebook_id, seed) values (?, ?, ?, ?)
                        on conflict (lab_id, account_id) do update set notebook_id = excluded.notebook_id
                        where lab_copy.notebook_id = ?""")
                        .params(labId, copy.accountId, copy.notebookId, copy.seed, replaced)
                        .update()
                > 0;
    }

    private static Copy copy(ResultSet row, int index) throws SQLException {
        return new Copy(row.getString(1), row.getString(2), row.getLong(3));
    }

    private static StoredLab lab(ResultSet row, int index) throws SQLException {
        return new StoredLab(
                row.getString("id"),
                row.getString("class_id"),
                row.getString("title"),
                row.getBoolean("published"),
                Columns.time(row, "due_at"),
                new Edition(
                        row.getInt("revision"),
                        row.getString("source_notebook"),
                        Columns.read(row, "exercises", Columns.EXERCISES),
                        Columns.read(row, "points", Columns.POINTS),
                        Columns.read(row, "files", Columns.HASHES),
                        Columns.read(row, "hidden_files", Columns.HASHES)));
    }
}
