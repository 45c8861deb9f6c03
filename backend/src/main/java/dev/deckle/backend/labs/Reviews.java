package dev.deckle.backend.labs;

import com.google.common.collect.ImmutableMap;
import dev.deckle.backend.http.ClassroomOnly;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.support.TransactionTemplate;

/** Keeps teachers' reviews. */
@ClassroomOnly
@Repository
class Reviews {
    private static final String OF_LAB =
            "select account_id, remarks, extra_points, due_at from lab_review where lab_id = ?";

    private final JdbcClient database;
    private final LabStore labs;
    private final TransactionTemplate transaction;

    Reviews(JdbcClient database, LabStore labs, TransactionTemplate transaction) {
        this.database = database;
        this.labs = labs;
        this.transaction = transaction;
    }

    Review of(String labId, String accountId) {
        return database.sql(OF_LAB + " and account_id = ?")
                .params(labId, accountId)
                .query(Reviews::read)
                .optional()
                .orElse(Review.NONE);
    }

    /** By student, for those who have one. */
    Map<String, Review> of(String labId) {
        return ImmutableMap.copyOf(database.sql(OF_LAB)
                .param(labId)
                .query((row, index) -> Map.entry(row.getString("account_id"), read(row, index)))
                .list());
    }

    /** Of two changes at once, neither undoes the other. */
    Review change(String labId, String accountId, ReviewChanges changes) {
        return transaction.execute(status -> {
            labs.lock(labId);
            Review review = changes.applyTo(of(labId, accountId));
            set(labId, accountId, review);
            return review;
        });
    }

    private void set(String labId, String accountId, Review review) {
        database.sql("""
                        insert into lab_review (lab_id, account_id, remarks, extra_points, due_at) values (?, ?, ?, ?, ?)
                        on conflict (lab_id, account_id) do update
                        set remarks = excluded.remarks, extra_points = excluded.extra_points, due_at = excluded.due_at""")
                .params(labId, accountId, review.remarks(), review.extraPoints(), Columns.time(review.dueAt()))
                .update();
    }

    private static Review read(ResultSet row, int index) throws SQLException {
        return new Review(row.getString("remarks"), row.getDouble("extra_points"), Columns.time(row, "due_at"));
    }
}
