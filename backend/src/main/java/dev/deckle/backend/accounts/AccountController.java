package dev.deckle.backend.accounts;

import static dev.deckle.backend.http.Bodies.required;
import static org.springframework.http.HttpStatus.FORBIDDEN;
import static org.springframework.http.HttpStatus.NOT_FOUND;
import static org.springframework.http.HttpStatus.NO_CONTENT;
import static org.springframework.http.HttpStatus.UNAUTHORIZED;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deckle.backend.accounts.SignIns.Admission;
import dev.deckle.backend.http.Bodies;
import dev.deckle.backend.http.Body;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Signing in and out, passwords and tokens. */
@ClassroomOnly
@Tag(name = "accounts", description = "Signing in, passwords and API tokens.")
@RestController
@RequestMapping("/api/v1")
class AccountController {
    @Schema(requiredProperties = {"username", "password"})
    record SignIn(@Nullable String username, @Nullable String password) implements Body {}

    @Schema(requiredProperties = {"username", "password"})
    record NewToken(
            @Nullable String username,
            @Nullable String password,
            @Nullable String name) implements Body {}

    @Schema(requiredProperties = {"password", "new_password"})
    record PasswordChange(
            @Nullable String password,
            @JsonProperty("new_password") @Nullable String newPassword) implements Body {}

    @Schema(requiredProperties = "secret")
    record FollowedLink(@Nullable String secret, @Nullable String password) implements Body {}

    record TokenList(List<Credentials.Listed> tokens) {}

    private final SignIns signIns;
    private final Credentials credentials;
    private final PasswordLinks links;

    AccountController(SignIns signIns, Credentials credentials, PasswordLinks links) {
        this.signIns = signIns;
        this.credentials = credentials;
        this.links = links;
    }

    @Operation(summary = "Gives a token for `Authorization: Bearer`. It is shown only this once.")
    @PostMapping("/tokens")
    Admission createToken(@RequestBody NewToken body, HttpServletRequest request) {
        String name = body.name == null ? "API token" : Bodies.line(body.name, "name");
        return signIns.withToken(verified(body.username, body.password, request), name);
    }

    @Operation(summary = "Lists your tokens.")
    @GetMapping("/tokens")
    TokenList listTokens(Account account) {
        return new TokenList(credentials.tokens(account));
    }

    @Operation(summary = "Revokes a token.")
    @DeleteMapping("/tokens/{id}")
    @ResponseStatus(NO_CONTENT)
    void revokeToken(Account account, @PathVariable String id) {
        if (!credentials.revokeToken(account, id)) {
            throw new Refusal(NOT_FOUND, "you have no token '%s'; GET /api/v1/tokens lists those you have", id);
        }
    }

    @Operation(summary = "Signs a browser in, with a cookie.")
    @PostMapping("/sign-in")
    Admission signIn(@RequestBody SignIn body, HttpServletRequest request, HttpServletResponse response) {
        return signIns.withCookie(verified(body.username, body.password, request), request, response);
    }

    @Operation(summary = "Revokes the cookie or token that this request carries.")
    @PostMapping("/sign-out")
    @ResponseStatus(NO_CONTENT)
    void signOut(HttpServletRequest request, HttpServletResponse response) {
        signIns.signOut(request, response);
    }

    @Operation(summary = "Says who you are.")
    @GetMapping("/me")
    Account me(Account account) {
        return account;
    }

    @Operation(summary = "Changes your password, and revokes all your cookies and tokens.")
    @PutMapping("/me/password")
    Admission changePassword(
            Account account,
            @RequestBody PasswordChange body,
            HttpServletRequest request,
            HttpServletResponse response) {
        String wanted = required(body.newPassword, "new_password");
        if (signIns.verify(account.username(), required(body.password, "password"), request)
                .isEmpty()) {
            throw new Refusal(FORBIDDEN, "that is not your present password");
        }
        links.change(account, wanted);
        return signIns.withCookie(account, request, response);
    }

    @Operation(summary = "Says whom a one-time link is for.")
    @PostMapping("/welcome/check")
    Account checkLink(@RequestBody FollowedLink body) {
        return links.holder(required(body.secret, "secret"));
    }

    @Operation(summary = "Sets a password by a one-time link, and signs the browser in.")
    @PostMapping("/welcome")
    Admission followLink(@RequestBody FollowedLink body, HttpServletRequest request, HttpServletResponse response) {
        Account account = links.redeem(required(body.secret, "secret"), required(body.password, "password"));
        return signIns.withCookie(account, request, response);
    }

    private Account verified(@Nullable String username, @Nullable String password, HttpServletRequest request) {
        return signIns.verify(required(username, "username"), required(password, "password"), request)
                .orElseThrow(() -> new Refusal(UNAUTHORIZED, "the username or the password is wrong"));
    }
}
