package dev.deckle.backend.classes;

import static dev.deckle.backend.http.Bodies.required;
import static org.springframework.http.HttpStatus.CONFLICT;
import static org.springframework.http.HttpStatus.FORBIDDEN;
import static org.springframework.http.HttpStatus.NOT_FOUND;
import static org.springframework.http.HttpStatus.NO_CONTENT;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deckle.backend.accounts.Account;
import dev.deckle.backend.accounts.Accounts;
import dev.deckle.backend.accounts.PasswordLinks;
import dev.deckle.backend.accounts.PasswordLinks.Invitation;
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
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Makes classes, and lets their teachers manage them. */
@ClassroomOnly
@Tag(name = "classes", description = "Classes, their join codes and their members.")
@RestController
@RequestMapping("/api/v1/classes")
class ClassController {
    @Schema(requiredProperties = "name")
    record NewClass(@Nullable String name) implements Body {}

    record ClassChanges(
            @Nullable String name,
            @JsonProperty("joining_open") @Nullable Boolean joiningOpen) implements Body {}

    @Schema(requiredProperties = "username")
    record AddedTeacher(@Nullable String username) implements Body {}

    /** A student is not told how to get in. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record ClassJson(
            String id,
            String name,
            boolean teaches,
            @JsonProperty("join_code") @Nullable String joinCode,
            @JsonProperty("join_link") @Nullable String joinLink,
            @JsonProperty("joining_open") @Nullable Boolean joiningOpen) {}

    record ClassList(List<ClassJson> classes) {}

    record Roster(List<Member> teachers, List<Member> students) {}

    private final Classes classes;
    private final Accounts accounts;
    private final PasswordLinks links;
    private final Site site;

    ClassController(Classes classes, Accounts accounts, PasswordLinks links, Site site) {
        this.classes = classes;
        this.accounts = accounts;
        this.links = links;
        this.site = site;
    }

    @Operation(summary = "Lists the classes that you teach or study in.")
    @GetMapping
    ClassList listClasses(Account account, HttpServletRequest request) {
        return new ClassList(
                classes.of(account).stream().map(each -> json(each, request)).toList());
    }

    @Operation(summary = "Makes a class. For teachers.")
    @PostMapping
    ClassJson createClass(Account account, @RequestBody NewClass body, HttpServletRequest request) {
        if (!account.mayTeach()) {
            throw new Refusal(FORBIDDEN, "only a teacher may make a class");
        }
        return json(classes.create(account, Bodies.line(required(body.name, "name"), "name")), request);
    }

    @Operation(summary = "Gives a class, and to its teachers its join code.")
    @GetMapping("/{id}")
    ClassJson getClass(Account account, @PathVariable String id, HttpServletRequest request) {
        return json(classes.requireMember(account, id), request);
    }

    @Operation(summary = "Renames a class, or closes or opens joining.")
    @PatchMapping("/{id}")
    ClassJson changeClass(
            Account account, @PathVariable String id, @RequestBody ClassChanges body, HttpServletRequest request) {
        classes.requireTeacher(account, id);
        classes.change(id, body.name == null ? null : Bodies.line(body.name, "name"), body.joiningOpen, null);
        return getClass(account, id, request);
    }

    @Operation(summary = "Replaces the join code, and with it the link.")
    @PostMapping("/{id}/code")
    ClassJson replaceCode(Account account, @PathVariable String id, HttpServletRequest request) {
        classes.requireTeacher(account, id);
        classes.change(id, null, null, JoinCodes.next());
        return getClass(account, id, request);
    }

    @Operation(summary = "Lists a class's teachers and students.")
    @GetMapping("/{id}/members")
    Roster listMembers(Account account, @PathVariable String id) {
        classes.requireTeacher(account, id);
        return new Roster(classes.teachers(id), classes.students(id));
    }

    @Operation(summary = "Adds a teacher. For a new username it gives the link at which they choose a password.")
    @PostMapping("/{id}/teachers")
    Invitation addTeacher(
            Account account, @PathVariable String id, @RequestBody AddedTeacher body, HttpServletRequest request) {
        classes.requireTeacher(account, id);
        String username = required(body.username, "username");
        Optional<Account> known = accounts.named(username);
        // Anyone with a join code can take a colleague's name.
        if (known.isPresent() && !known.get().mayTeach()) {
            throw new Refusal(CONFLICT, "'%s' is a student's account; give the teacher another username", username);
        }
        Account teacher = known.orElseGet(() -> accounts.createTeacher(username));
        classes.add(id, teacher, true);
        return known.isPresent()
                ? new Invitation(teacher.id(), teacher.username(), null)
                : links.reset(teacher, request);
    }

    @Operation(summary = "Takes someone out of a class. Their account and notebooks stay.")
    @DeleteMapping("/{id}/members/{member}")
    @ResponseStatus(NO_CONTENT)
    void removeMember(Account account, @PathVariable String id, @PathVariable String member) {
        classes.requireTeacher(account, id);
        classes.remove(id, member(id, member));
    }

    @Operation(summary = "Ends a student's password, and gives the link at which they choose another.")
    @PostMapping("/{id}/members/{member}/reset")
    Invitation resetPassword(
            Account account, @PathVariable String id, @PathVariable String member, HttpServletRequest request) {
        classes.requireTeacher(account, id);
        Account student = member(id, member);
        if (student.mayTeach()) {
            throw new Refusal(FORBIDDEN, "only the admin resets a teacher's password, on their account page");
        }
        return links.reset(student, request);
    }

    private Account member(String classId, String id) {
        return accounts.find(id)
                .filter(account -> classes.find(account, classId).isPresent())
                .orElseThrow(() -> new Refusal(NOT_FOUND, "this class has no member '%s'", id));
    }

    private ClassJson json(SchoolClass of, HttpServletRequest request) {
        if (!of.teaches()) {
            return new ClassJson(of.id(), of.name(), false, null, null, null);
        }
        String link = site.addressForOthers(request) + "/join/" + of.joinCode();
        return new ClassJson(of.id(), of.name(), true, of.joinCode(), link, of.joiningOpen());
    }
}
