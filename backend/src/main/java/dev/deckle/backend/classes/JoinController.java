package dev.deckle.backend.classes;

import static dev.deckle.backend.http.Bodies.required;
import static org.springframework.http.HttpStatus.FORBIDDEN;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deckle.backend.accounts.Account;
import dev.deckle.backend.accounts.SignIns;
import dev.deckle.backend.http.Body;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lets a student into a class. */
@ClassroomOnly
@Tag(name = "classes")
@RestController
class JoinController {
    /** @param cookie true to sign a browser in, in place of giving a token */
    @Schema(requiredProperties = "join_code")
    record Joining(
            @JsonProperty("join_code") @Nullable String joinCode,
            @Nullable String username,
            @Nullable String password,
            @Nullable Boolean cookie)
            implements Body {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Joined(
            @Nullable String token,
            @JsonProperty("class_id") String classId) {}

    private final Classes classes;
    private final JoinCodes codes;
    private final SignIns signIns;

    JoinController(Classes classes, JoinCodes codes, SignIns signIns) {
        this.classes = classes;
        this.codes = codes;
        this.signIns = signIns;
    }

    @Operation(
            summary = "Joins a class, making the account if it is new. Someone who is signed in sends only the code.")
    @PostMapping("/api/v1/join")
    Joined join(
            @Nullable Account signedIn,
            @RequestBody Joining body,
            HttpServletRequest request,
            HttpServletResponse response) {
        SchoolClass joined = codes.classOf(required(body.joinCode, "join_code"), request.getRemoteAddr());
        if (!joined.joiningOpen()) {
            throw new Refusal(
                    FORBIDDEN, "this class is closed to new students; sign in if you are in it, or ask your teacher");
        }
        if (signedIn != null && body.username == null) {
            classes.add(joined.id(), signedIn, false);
            return new Joined(null, joined.id());
        }
        Account account = signIns.registerOrVerify(
                required(body.username, "username"), required(body.password, "password"), request);
        classes.add(joined.id(), account, false);
        SignIns.Admission admission = Boolean.TRUE.equals(body.cookie)
                ? signIns.withCookie(account, request, response)
                : signIns.withToken(account, "Joining a class");
        return new Joined(admission.token(), joined.id());
    }
}
