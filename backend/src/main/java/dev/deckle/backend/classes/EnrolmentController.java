package dev.deckle.backend.classes;

import static dev.deckle.backend.http.Bodies.required;
import static org.springframework.http.HttpStatus.BAD_REQUEST;

import dev.deckle.backend.accounts.Account;
import dev.deckle.backend.accounts.Accounts;
import dev.deckle.backend.accounts.PasswordLinks;
import dev.deckle.backend.accounts.Usernames;
import dev.deckle.backend.http.Bodies;
import dev.deckle.backend.http.Body;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.http.Site;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Brings a teacher's list of students into a class. */
@ClassroomOnly
@Tag(name = "classes")
@RestController
class EnrolmentController {
    private static final int MOST_STUDENTS = 2000;

    @Schema(requiredProperties = "username")
    record ListedStudent(
            @Nullable String username, @Nullable String name) {}

    @Schema(requiredProperties = "students")
    record StudentList(@Nullable List<@Nullable ListedStudent> students) implements Body {}

    /**
     * @param enrolled false if the username is someone's whom this teacher does not teach
     * @param link where they choose a password, if they have none
     */
    record Enrolment(
            String username,
            String name,
            boolean enrolled,
            @Nullable String link) {}

    record Enrolments(List<Enrolment> students) {}

    private record Student(String username, String name) {}

    private final Classes classes;
    private final Accounts accounts;
    private final PasswordLinks links;
    private final Site site;
    private final TransactionTemplate transaction;

    EnrolmentController(
            Classes classes, Accounts accounts, PasswordLinks links, Site site, TransactionTemplate transaction) {
        this.classes = classes;
        this.accounts = accounts;
        this.links = links;
        this.site = site;
        this.transaction = transaction;
    }

    @Operation(summary = "Adds a list of students, with a link for each who has no password yet. It can be repeated.")
    @PostMapping("/api/v1/classes/{id}/students")
    Enrolments addStudents(
            Account teacher, @PathVariable String id, @RequestBody StudentList body, HttpServletRequest request) {
        classes.requireTeacher(teacher, id);
        List<Student> students = checked(required(body.students, "students"));
        String address = site.addressForOthers(request);
        return transaction.execute(status -> new Enrolments(students.stream()
                .map(student -> enrol(student, teacher, id, address))
                .toList()));
    }

    private static List<Student> checked(List<@Nullable ListedStudent> list) {
        if (list.size() > MOST_STUDENTS) {
            throw new Refusal(BAD_REQUEST, "a list has at most %,d students; send it in parts", MOST_STUDENTS);
        }
        Map<String, Student> students = new LinkedHashMap<>();
        for (int i = 0; i < list.size(); i++) {
            String place = "students[" + i + "]";
            ListedStudent listed = required(list.get(i), place);
            Student student = new Student(
                    Usernames.checked(required(listed.username, place + ".username")),
                    listed.name == null || listed.name.isBlank() ? "" : Bodies.line(listed.name, place + ".name"));
            Student namesake = students.putIfAbsent(Usernames.key(student.username), student);
            if (namesake != null) {
                throw new Refusal(
                        BAD_REQUEST,
                        "'%s' is on the list twice; each student needs a username of their own",
                        student.username);
            }
        }
        return List.copyOf(students.values());
    }

    /** A teacher can reset a member's password, so a list takes in no account that is not their student's already. */
    private Enrolment enrol(Student student, Account teacher, String classId, String address) {
        Account account = accounts.createStudent(student.username)
                .or(() -> accounts.named(student.username)
                        .filter(known -> !known.mayTeach() && classes.isTaughtBy(teacher, known)))
                .orElse(null);
        if (account == null) {
            return new Enrolment(student.username, student.name, false, null);
        }
        classes.add(classId, account, false);
        if (!student.name.isEmpty()) {
            classes.setName(classId, account, student.name);
        }
        return new Enrolment(
                account.username(),
                student.name,
                true,
                links.invite(account, address).link());
    }
}
