package dev.deckle.backend.accounts;

import static org.springframework.http.HttpStatus.CONFLICT;
import static org.springframework.http.HttpStatus.TOO_MANY_REQUESTS;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.deckle.backend.accounts.Credentials.Kind;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.http.Site;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.stereotype.Service;
import org.springframework.web.util.WebUtils;

/**
 * Checks passwords, and hands out cookies and tokens. Wrong passwords are counted for each username, never for an
 * address alone, since a whole class may share one.
 */
@ClassroomOnly
@Service
public class SignIns {
    static final String COOKIE = "deckle-session";

    /** A browser's own limit. The server's is {@link Kind#idleLife}. */
    private static final Duration COOKIE_LIFE = Duration.ofDays(400);

    /** A token for {@code Authorization: Bearer} and its id, both absent when a cookie was set in their place. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Admission(
            @Nullable String token, @Nullable String id, String username) {}

    private final Throttle fromOneAddress = new Throttle(8, Duration.ofSeconds(30));
    private final Throttle fromAnywhere = new Throttle(40, Duration.ofSeconds(10));
    private final Accounts accounts;
    private final Credentials credentials;
    private final Passwords passwords;
    private final Site site;

    SignIns(Accounts accounts, Credentials credentials, Passwords passwords, Site site) {
        this.accounts = accounts;
        this.credentials = credentials;
        this.passwords = passwords;
        this.site = site;
    }

    /** Nothing if the username or the password is wrong, and a refusal with 429 after too many such. */
    Optional<Account> verify(String username, String password, HttpServletRequest request) {
        String name = Secrets.hash(Usernames.key(username));
        String nameHere = name + request.getRemoteAddr();
        // Taken before the check, or guesses sent together would all get in.
        requireTry(fromOneAddress.take(nameHere));
        requireTry(fromAnywhere.take(name));
        Optional<Account> account = accounts.named(username);
        if (!passwords.matches(password, account.flatMap(accounts::passwordHash))) {
            return Optional.empty();
        }
        fromOneAddress.giveBack(nameHere);
        fromAnywhere.giveBack(name);
        return account;
    }

    private static void requireTry(Duration delay) {
        if (!delay.isZero()) {
            throw new Refusal(
                            TOO_MANY_REQUESTS,
                            "too many wrong passwords for this username; wait %d s, or ask a teacher to reset it",
                            delay.toSeconds() + 1)
                    .retryAfter(delay);
        }
    }

    /** A new student's account, or the account of that name if the password is its own. */
    public Account registerOrVerify(String username, String password, HttpServletRequest request) {
        Optional<Account> created = accounts.named(Usernames.checked(username)).isPresent()
                ? Optional.empty()
                : accounts.create(Secrets.newId(), username, Role.STUDENT, passwords.hash(password));
        return created.or(() -> verify(username, password, request))
                .orElseThrow(() -> new Refusal(
                        CONFLICT,
                        "the username '%s' is taken; choose another, or give its password if it is yours",
                        username));
    }

    public Admission withToken(Account account, String name) {
        Credentials.Issued token = credentials.issue(account, Kind.TOKEN, name);
        return new Admission(token.secret(), token.id(), account.username());
    }

    /** Always a new cookie, so one that was planted before the sign-in is worth nothing. */
    public Admission withCookie(Account account, HttpServletRequest request, HttpServletResponse response) {
        cookie(request).ifPresent(credentials::revoke);
        setCookie(credentials.issue(account, Kind.BROWSER, "").secret(), COOKIE_LIFE, request, response);
        return new Admission(null, null, account.username());
    }

    void signOut(HttpServletRequest request, HttpServletResponse response) {
        bearer(request).or(() -> cookie(request)).ifPresent(credentials::revoke);
        setCookie("", Duration.ZERO, request, response);
    }

    private void setCookie(String value, Duration life, HttpServletRequest request, HttpServletResponse response) {
        ResponseCookie cookie = ResponseCookie.from(COOKIE, value)
                .path("/")
                .httpOnly(true)
                .secure(site.isSecure(request))
                .sameSite("Lax")
                .maxAge(life)
                .build();
        response.addHeader(HttpHeaders.SET_COOKIE, cookie.toString());
    }

    /** A request with a token is judged by that alone. */
    Optional<Account> identify(HttpServletRequest request) {
        Optional<String> token = bearer(request);
        return token.isPresent()
                ? credentials.holder(Kind.TOKEN, token.get())
                : cookie(request).flatMap(secret -> credentials.holder(Kind.BROWSER, secret));
    }

    static Optional<String> bearer(HttpServletRequest request) {
        String scheme = "Bearer ";
        return Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                .filter(header -> header.regionMatches(true, 0, scheme, 0, scheme.length()))
                .map(header -> header.substring(scheme.length()).strip());
    }

    private static Optional<String> cookie(HttpServletRequest request) {
        return Optional.ofNullable(WebUtils.getCookie(request, COOKIE)).map(Cookie::getValue);
    }
}
