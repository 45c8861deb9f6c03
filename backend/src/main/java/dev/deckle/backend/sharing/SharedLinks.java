package dev.deckle.backend.sharing;

import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Secrets;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Keeps each notebook's one link. The caller checks whose notebook it is. */
@ClassroomOnly
@Repository
class SharedLinks {
    record Target(Owner owner, String notebook) {}

    private final JdbcClient database;

    SharedLinks(JdbcClient database) {
        this.database = database;
    }

    Optional<String> secretOf(String notebook) {
        return database.sql("select secret from shared_link where notebook_id = ?")
                .param(notebook)
                .query(String.class)
                .optional();
    }

    /** A link that is there stays. */
    void share(Owner owner, String notebook) {
        database.sql("insert into shared_link (notebook_id, owner, secret) values (?, ?, ?) on conflict do nothing")
                .params(notebook, owner.id(), Secrets.newSecret())
                .update();
    }

    void revoke(String notebook) {
        database.sql("delete from shared_link where notebook_id = ?")
                .param(notebook)
                .update();
    }

    Optional<Target> targetOf(String secret) {
        return database.sql("select owner, notebook_id from shared_link where secret = ?")
                .param(secret)
                .query((row, index) -> new Target(new Owner(row.getString(1)), row.getString(2)))
                .optional();
    }
}
