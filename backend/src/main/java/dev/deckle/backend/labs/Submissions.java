package dev.deckle.backend.labs;

import static org.springframework.http.HttpStatus.NOT_FOUND;

import com.google.common.base.Suppliers;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.format.IpynbWriter;
import dev.deckle.notebook.grading.Feedback;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Keeps every submission, with its marks and its cells. */
@ClassroomOnly
@Repository
class Submissions {
    private static final String SUBMISSIONS =
            "select id, account_id, submitted_at, seed, files, revision, marks from lab_submission where lab_id = ?";
    private static final String LATEST_FIRST = " order by submitted_at desc, id";

    private final JdbcClient database;

    Submissions(JdbcClient database) {
        this.database = database;
    }

    void add(String labId, Submission submission, Notebook notebook) {
        database.sql("""
                        insert into lab_submission (id, lab_id, account_id, submitted_at, seed, files, revision, marks, content)
                        values (?, ?, ?, ?, ?, ?, ?, ?, ?)""")
                .params(
                        submission.id(),
                        labId,
                        submission.accountId(),
                        submission.submittedAt().toEpochMilli(),
                        submission.seed(),
                        Columns.write(submission.files()),
                        submission.revision(),
                        Columns.write(submission.marks().get()),
                        IpynbWriter.stored(notebook))
                .update();
    }

    void regrade(String id, int revision, Map<String, Feedback> marks) {
        database.sql("update lab_submission set revision = ?, marks = ? where id = ? and revision <= ?")
                .params(revision, Columns.write(marks), id, revision)
                .update();
    }

    /** Latest first. */
    List<Submission> of(String labId) {
        return database.sql(SUBMISSIONS + LATEST_FIRST)
                .param(labId)
                .query(Submissions::submission)
                .list();
    }

    /** Latest first. */
    List<Submission> of(String labId, String accountId) {
        return database.sql(SUBMISSIONS + " and account_id = ?" + LATEST_FIRST)
                .params(labId, accountId)
                .query(Submissions::submission)
                .list();
    }

    Notebook notebook(Submission submission) {
        return database.sql("select content from lab_submission where id = ?")
                .param(submission.id())
                .query(Columns::notebook)
                .optional()
                .orElseThrow(() -> new Refusal(NOT_FOUND, "the lab has been deleted"));
    }

    long bytesSubmittedBy(Owner owner) {
        return database.sql("""
                        select coalesce(sum(octet_length(content) + octet_length(marks) + octet_length(files)), 0)
                        from lab_submission where account_id = ?""").param(owner.id()).query(Long.class).single();
    }

    private static Submission submission(ResultSet row, int index) throws SQLException {
        String marks = row.getString("marks");
        return new Submission(
                row.getString("id"),
                row.getString("account_id"),
                Instant.ofEpochMilli(row.getLong("submitted_at")),
                row.getLong("seed"),
                Columns.read(row, "files", Columns.HASHES),
                row.getInt("revision"),
                Suppliers.memoize(() -> Columns.read(marks, Columns.MARKS)));
    }
}
