package dev.deckle.backend.labs;

import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.notebook.grading.Feedback;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Counts the feedback that each student has had on each exercise, from checks and submissions. */
@ClassroomOnly
@Repository
class Tallies {
    private static final String ATTEMPTS =
            "select account_id, exercise, kind, message, times from lab_attempt where lab_id = ?";

    /** How often a student has had this feedback on this exercise. */
    record Attempts(String accountId, String exercise, Feedback feedback, int times) {}

    private final JdbcClient database;

    Tallies(JdbcClient database) {
        this.database = database;
    }

    /** Counts {@code times} more of each mark, as the word on the student's work as it was at the time {@code at}. */
    void add(String labId, String accountId, Map<String, Feedback> marks, int times, Instant at) {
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
                .query(Tallies::attempts)
                .list();
    }

    /** The latest word on each exercise that a student has tried. */
    Map<String, Feedback> latest(String labId, String accountId) {
        return database
                .sql(ATTEMPTS + " and account_id = ? order by last_at")
                .params(labId, accountId)
                .query(Tallies::attempts)
                .list()
                .stream()
                .collect(Collectors.toMap(Attempts::exercise, Attempts::feedback, (earlier, later) -> later));
    }

    private static Attempts attempts(ResultSet row, int index) throws SQLException {
        return new Attempts(
                row.getString(1), row.getString(2), new Feedback(row.getString(3), row.getString(4)), row.getInt(5));
    }
}
