package dev.deckle.backend.accounts;

import static dev.deckle.backend.http.Bodies.required;
import static org.springframework.http.HttpStatus.NOT_FOUND;

import dev.deckle.backend.accounts.PasswordLinks.Invitation;
import dev.deckle.backend.http.Body;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The admin's list of teachers. {@link SecurityConfiguration} keeps everyone else out. */
@ClassroomOnly
@Tag(name = "accounts")
@RestController
@RequestMapping("/api/v1/teachers")
class TeacherController {
    @Schema(requiredProperties = "username")
    record NewTeacher(@Nullable String username) implements Body {}

    record TeacherList(List<Account> teachers) {}

    private final Accounts accounts;
    private final PasswordLinks links;

    TeacherController(Accounts accounts, PasswordLinks links) {
        this.accounts = accounts;
        this.links = links;
    }

    @Operation(summary = "Lists the server's teachers. For the admin.")
    @GetMapping
    TeacherList listTeachers() {
        return new TeacherList(accounts.teachers());
    }

    @Operation(summary = "Makes a teacher, and gives the link at which they choose a password. For the admin.")
    @PostMapping
    Invitation createTeacher(@RequestBody NewTeacher body, HttpServletRequest request) {
        return links.reset(accounts.createTeacher(required(body.username, "username")), request);
    }

    @Operation(summary = "Ends a teacher's password, and gives the link at which they choose another. For the admin.")
    @PostMapping("/{id}/reset")
    Invitation resetTeacher(@PathVariable String id, HttpServletRequest request) {
        Account teacher = accounts.find(id)
                .filter(account -> account.role() == Role.TEACHER)
                .orElseThrow(() -> new Refusal(NOT_FOUND, "there is no other teacher '%s'", id));
        return links.reset(teacher, request);
    }
}
