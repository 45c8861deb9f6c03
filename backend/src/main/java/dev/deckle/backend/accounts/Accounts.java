package dev.deckle.backend.accounts;

import static org.springframework.http.HttpStatus.CONFLICT;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.http.Secrets;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Keeps accounts. */
@ClassroomOnly
@Repository
public class Accounts {
    private static final String SELECT = "select " + Account.COLUMNS + " from account a where ";

    private final JdbcClient database;

    Accounts(JdbcClient database) {
        this.database = database;
    }

    public Optional<Account> find(String id) {
        return database.sql(SELECT + "id = ?").param(id).query(Account::read).optional();
    }

    public Optional<Account> named(String username) {
        if (!Usernames.isValid(username)) {
            return Optional.empty();
        }
        return database.sql(SELECT + "username_key = ?")
                .param(Usernames.key(username))
                .query(Account::read)
                .optional();
    }

    List<Account> teachers() {
        return database.sql(SELECT + "role <> 'student' order by username_key")
                .query(Account::read)
                .list();
    }

    /** A teacher with no password yet, or a refusal with 409 if the name is taken. */
    public Account createTeacher(String username) {
        return create(Secrets.newId(), username, Role.TEACHER, null)
                .orElseThrow(() -> new Refusal(CONFLICT, "the username '%s' is taken; choose another", username));
    }

    /** A student with no password yet, or nothing if the name is taken. */
    public Optional<Account> createStudent(String username) {
        return create(Secrets.newId(), username, Role.STUDENT, null);
    }

    /** Nothing if the name is taken. */
    @CanIgnoreReturnValue
    Optional<Account> create(String id, String username, Role role, @Nullable String passwordHash) {
        Account account = new Account(id, Usernames.checked(username), role);
        int added = database.sql("""
                        insert into account (id, username, username_key, role, password_hash, created_at)
                        values (?, ?, ?, ?, ?, ?) on conflict do nothing""")
                .params(id, account.username(), Usernames.key(username), role.word())
                .param(passwordHash)
                .param(Instant.now().toEpochMilli())
                .update();
        return added == 0 ? Optional.empty() : Optional.of(account);
    }

    Optional<String> passwordHash(Account account) {
        return database.sql("select password_hash from account where id = ? and password_hash is not null")
                .param(account.id())
                .query(String.class)
                .optional();
    }

    void setPasswordHash(Account account, @Nullable String hash) {
        database.sql("update account set password_hash = ? where id = ?")
                .param(hash)
                .param(account.id())
                .update();
    }
}
