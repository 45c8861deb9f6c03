package dev.deckle.backend.accounts;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Keeps the hashes of cookies, tokens and links. Nothing is cached, so a revoked one is dead on every replica at once. */
@ClassroomOnly
@Repository
class Credentials {
    enum Kind {
        BROWSER(Duration.ofDays(14)),
        TOKEN(Duration.ofDays(365)),
        LINK(Duration.ofDays(7));

        /** It lapses when it has not been used for this long. */
        final Duration idleLife;

        Kind(Duration idleLife) {
            this.idleLife = idleLife;
        }

        private String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        private long lapsedBefore() {
            return Instant.now().minus(idleLife).toEpochMilli();
        }
    }

    record Issued(String id, String secret) {}

    record Listed(
            String id,
            String name,
            @JsonProperty("created_at") Instant createdAt,
            @JsonProperty("used_at") Instant usedAt) {}

    private record Found(Account account, long usedAt) {}

    private static final int MOST_OF_A_KIND = 100;

    /** Writing the time of each use would cost each request a commit. */
    private static final Duration USE_PRECISION = Duration.ofHours(1);

    private final JdbcClient database;

    Credentials(JdbcClient database) {
        this.database = database;
    }

    /** Past the limit, the one that has been unused for longest goes. */
    Issued issue(Account account, Kind kind, String name) {
        Issued issued = new Issued(Secrets.newId(), (kind == Kind.TOKEN ? "dk_" : "") + Secrets.newSecret());
        long now = Instant.now().toEpochMilli();
        database.sql("""
                        delete from credential where account_id = :account and kind = :kind and id not in (
                            select id from credential where account_id = :account and kind = :kind
                            order by used_at desc limit :kept)""")
                .params(Map.of("account", account.id(), "kind", kind.word(), "kept", MOST_OF_A_KIND - 1))
                .update();
        database.sql("""
                        insert into credential (id, secret_sha256, account_id, kind, name, created_at, used_at)
                        values (?, ?, ?, ?, ?, ?, ?)""")
                .params(issued.id, Secrets.hash(issued.secret), account.id(), kind.word(), name, now, now)
                .update();
        return issued;
    }

    Optional<Account> holder(Kind kind, String secret) {
        String hash = Secrets.hash(secret);
        Optional<Found> found = database.sql("select " + Account.COLUMNS + ", c.used_at"
                        + " from credential c join account a on a.id = c.account_id"
                        + " where c.secret_sha256 = ? and c.kind = ? and c.used_at >= ?")
                .params(hash, kind.word(), kind.lapsedBefore())
                .query((row, index) -> new Found(Account.read(row, index), row.getLong("used_at")))
                .optional();
        long now = Instant.now().toEpochMilli();
        if (kind != Kind.LINK && found.isPresent() && now - found.get().usedAt > USE_PRECISION.toMillis()) {
            database.sql("update credential set used_at = ? where secret_sha256 = ?")
                    .params(now, hash)
                    .update();
        }
        return found.map(Found::account);
    }

    List<Listed> tokens(Account account) {
        return database.sql("""
                        select id, name, created_at, used_at from credential
                        where account_id = ? and kind = 'token' and used_at >= ? order by created_at desc""")
                .params(account.id(), Kind.TOKEN.lapsedBefore())
                .query((row, index) -> new Listed(
                        row.getString(1),
                        row.getString(2),
                        Instant.ofEpochMilli(row.getLong(3)),
                        Instant.ofEpochMilli(row.getLong(4))))
                .list();
    }

    /** Tells whether the account had such a token. */
    boolean revokeToken(Account account, String id) {
        return database.sql("delete from credential where account_id = ? and id = ? and kind = 'token'")
                        .params(account.id(), id)
                        .update()
                > 0;
    }

    /** Of two callers with one secret, only one is told true. */
    @CanIgnoreReturnValue
    boolean revoke(String secret) {
        return database.sql("delete from credential where secret_sha256 = ?")
                        .param(Secrets.hash(secret))
                        .update()
                > 0;
    }

    void revokeAll(Account account) {
        database.sql("delete from credential where account_id = ?")
                .param(account.id())
                .update();
    }
}
