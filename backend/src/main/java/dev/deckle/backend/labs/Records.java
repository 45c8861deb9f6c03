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
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Keeps what students have done: every submission, and a tally of their checks. */
@ClassroomOnly
@Repository
class Records {
    private static final String SUBMISSIONS =
            "select id, account_id, submitted_at, seed, files, revision, marks from lab_submission where lab_id = ?";
    private static final String ATTEMPTS =
            "select account_id, exercise, kind, message, times from lab_attempt where lab_id = ?";
    private static final String LATEST_FIRST = " order by submitted_at desc, id";

    /** How often a student has had this feedback on this exercise. */
    record Attempts(String accountId, String exercise, Feedback feedback, int times) {}

    private final JdbcClient database;

    Records(JdbcClient database) {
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
    List<Submission> submissions(String labId) {
        return database.sql(SUBMISSIONS + LATEST_FIRST)
                .param(labId)
                .query(Records::submission)
                .list();
    }

    /** Latest first. */
    List<Submission> submissions(String labId, String accountId) {
        return database.sql(SUBMISSIONS + " and account_id = ?" + LATEST_FIRST)
                .params(labId, accountId)
                .query(Records::submission)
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

    /** Counts {@code times} more of each mark, as the word on the student's work as it was at the time {@code at}. */
    void tally(String labId, String accountId, Map<String, Feedback> marks, int times, Instant at) {
        marks.forEach((exercise, feedback) -> database.sql("""
                        insert into lab_attempt (lab_id, account_id, exercise, message, kind, times, last_at)
                        values (?, ?, ?, ?, ?, ?, ?) on conflict (lab_id, account_id, exercise, message)
                        do update set times = lab_attempt.times + excluded.times, last_at = case
                            when excluded.last_at > lab_attempt.last_at then excluded.last_at else lab_attempt.last_at end""")
                .params(labId, accountId, exercise, feedback.message(), feedback.kind(), times, at.toEpochMilli())
                .update());
    }

    /** Earliest first. */
    List<Attempts> attempts(String labId) {
        return database.sql(ATTEMPTS + " order by last_at")
                .param(labId)
                .query(Records::attempts)
                .list();
    }

    /** The latest word on each exercise that a student has tried. */
    Map<String, Feedback> latest(String labId, String accountId) {
        return database
                .sql(ATTEMPTS + " and account_id = ? order by last_at")
                .params(labId, accountId)
                .query(Records::attempts)
                .list()
                .stream()
                .collect(Collectors.toMap(Attempts::exercise, Attempts::feedback, (earlier, later) -> later));
    }

    private static Attempts attempts(ResultSet row, int index) throws SQLException {
        return new Attempts(
                row.getString(1), row.getString(2), new Feedback(row.getString(3), row.getString(4)), row.getInt(5));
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
