package dev.deckle.backend.classes;

import static org.springframework.http.HttpStatus.CONFLICT;
import static org.springframework.http.HttpStatus.FORBIDDEN;
import static org.springframework.http.HttpStatus.NOT_FOUND;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.backend.accounts.Account;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.http.Secrets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.text.Collator;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.support.TransactionTemplate;

/** Keeps classes and their members. A class that someone is not in does not exist for them. */
@ClassroomOnly
@Repository
public class Classes {
    private static final String OF_MEMBER = """
            select c.id, c.name, c.join_code, c.joining_open, m.teaches
            from school_class c join class_member m on m.class_id = c.id where m.account_id = ?""";

    private final JdbcClient database;
    private final TransactionTemplate transaction;

    Classes(JdbcClient database, TransactionTemplate transaction) {
        this.database = database;
        this.transaction = transaction;
    }

    /** The latest first. */
    public List<SchoolClass> of(Account member) {
        return database.sql(OF_MEMBER + " order by c.created_at desc")
                .param(member.id())
                .query(Classes::read)
                .list();
    }

    public Optional<SchoolClass> find(Account member, String classId) {
        return database.sql(OF_MEMBER + " and c.id = ?")
                .params(member.id(), classId)
                .query(Classes::read)
                .optional();
    }

    /** Refuses an outsider with 404. */
    @CanIgnoreReturnValue
    public SchoolClass requireMember(Account account, String classId) {
        return find(account, classId)
                .orElseThrow(() ->
                        new Refusal(NOT_FOUND, "you are in no class '%s'; GET /api/v1/classes lists yours", classId));
    }

    /** Refuses an outsider with 404, and one of the class's students with 403. */
    @CanIgnoreReturnValue
    public SchoolClass requireTeacher(Account account, String classId) {
        SchoolClass found = requireMember(account, classId);
        if (!found.teaches()) {
            throw new Refusal(FORBIDDEN, "only a teacher of this class may do this");
        }
        return found;
    }

    /** By name, or else by username. */
    public List<Member> students(String classId) {
        return members(classId, false);
    }

    List<Member> teachers(String classId) {
        return members(classId, true);
    }

    private List<Member> members(String classId, boolean teaches) {
        return database
                .sql("select " + Account.COLUMNS + ", m.name, a.password_hash is null as invited"
                        + " from class_member m join account a on a.id = m.account_id"
                        + " where m.class_id = ? and m.teaches = ?")
                .params(classId, teaches)
                .query((row, index) -> {
                    Account account = Account.read(row, index);
                    return new Member(
                            account.id(),
                            account.username(),
                            account.role(),
                            row.getString("name"),
                            row.getBoolean("invited"));
                })
                .list()
                .stream()
                .sorted(Comparator.comparing(Classes::listedName, Collator.getInstance(Locale.ROOT))
                        .thenComparing(Member::id))
                .toList();
    }

    /** A collator passes over spaces, which would put "Li Zhang" after "Lina"; it does not pass over this. */
    private static String listedName(Member member) {
        return (member.name().isEmpty() ? member.username() : member.name()).replace(' ', '_');
    }

    /** Whether a student is in any class of this teacher's. */
    boolean isTaughtBy(Account teacher, Account student) {
        return database.sql("""
                        select count(*) > 0 from class_member t join class_member s on s.class_id = t.class_id
                        where t.account_id = ? and t.teaches and s.account_id = ? and not s.teaches""")
                .params(teacher.id(), student.id())
                .query(Boolean.class)
                .single();
    }

    SchoolClass create(Account teacher, String name) {
        SchoolClass created = new SchoolClass(Secrets.newId(), name, JoinCodes.next(), true, true);
        transaction.executeWithoutResult(status -> {
            database.sql(
                            "insert into school_class (id, name, join_code, joining_open, created_at) values (?, ?, ?, true, ?)")
                    .params(
                            created.id(),
                            name,
                            created.joinCode(),
                            Instant.now().toEpochMilli())
                    .update();
            add(created.id(), teacher, true);
        });
        return created;
    }

    /** As a student would know it. */
    Optional<SchoolClass> withCode(String code) {
        return database.sql("select id, name, join_code, joining_open, false from school_class where join_code = ?")
                .param(code)
                .query(Classes::read)
                .optional();
    }

    /** What is null stays as it is. */
    void change(String classId, @Nullable String name, @Nullable Boolean joiningOpen, @Nullable String code) {
        database.sql("""
                        update school_class set name = coalesce(?, name), joining_open = coalesce(?, joining_open),
                            join_code = coalesce(?, join_code) where id = ?""")
                .param(name)
                .param(joiningOpen)
                .param(code)
                .param(classId)
                .update();
    }

    /** A teacher who joins their own class stays its teacher. */
    void add(String classId, Account account, boolean teaches) {
        database.sql("""
                        insert into class_member (class_id, account_id, teaches, joined_at) values (?, ?, ?, ?)
                        on conflict (class_id, account_id) do update set teaches = class_member.teaches or excluded.teaches""")
                .params(classId, account.id(), teaches, Instant.now().toEpochMilli())
                .update();
    }

    void setName(String classId, Account member, String name) {
        database.sql("update class_member set name = ? where class_id = ? and account_id = ?")
                .params(name, classId, member.id())
                .update();
    }

    void remove(String classId, Account account) {
        transaction.executeWithoutResult(status -> {
            // Locks the class, or two teachers could each remove the other.
            change(classId, null, null, null);
            database.sql("delete from class_member where class_id = ? and account_id = ?")
                    .params(classId, account.id())
                    .update();
            if (teachers(classId).isEmpty()) {
                throw new Refusal(CONFLICT, "a class needs a teacher; add another before this one leaves");
            }
            // An account that a list made and nobody used would keep its username from the next list.
            database.sql("""
                            delete from account where id = :id and role = 'student' and password_hash is null
                            and not exists (select 1 from class_member where account_id = :id)
                            and not exists (select 1 from notebook where owner = :id)
                            and not exists (select 1 from data_file where owner = :id)""").param("id", account.id()).update();
        });
    }

    private static SchoolClass read(ResultSet row, int index) throws SQLException {
        return new SchoolClass(
                row.getString(1), row.getString(2), row.getString(3), row.getBoolean(4), row.getBoolean(5));
    }
}
