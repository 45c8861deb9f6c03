package dev.deckle.backend.accounts;

import dev.deckle.backend.http.Owner;
import java.sql.ResultSet;
import java.sql.SQLException;

/** A person. A handler that declares a parameter of this type is given whoever made the request. */
public record Account(String id, String username, Role role) {
    /** What {@link #read} needs of the table {@code account a}. */
    public static final String COLUMNS = "a.id, a.username, a.role";

    public static Account read(ResultSet row, int index) throws SQLException {
        return new Account(row.getString("id"), row.getString("username"), Role.of(row.getString("role")));
    }

    public Owner owner() {
        return new Owner(id);
    }

    /** Whether they may make classes. */
    public boolean mayTeach() {
        return role != Role.STUDENT;
    }
}
