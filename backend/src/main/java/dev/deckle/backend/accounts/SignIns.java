package dev.deckle.backend.accounts;

import static org.springframework.http.HttpStatus.CONFLICT;
import static org.springframework.http.HttpStatus.TOO_MANY_REQUESTS;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.deckle.backend.accounts.Credentials.Kind;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.http.Secrets;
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
 * address alone, since a whole class may share one. One of the {@link KnownBrowsers} has a count of its own, so a
 * classmate cannot lock its user out.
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

    private final Throttle fromOneSource = new Throttle(8, Duration.ofSeconds(30));
    private final Throttle fromStrangers = new Throttle(40, Duration.ofSeconds(10));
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
        Optional<Account> account = accounts.named(username);
        Optional<String> hash = account.flatMap(accounts::passwordHash);
        String name = Secrets.hash(Usernames.key(username));
        Optional<String> pass = hash.flatMap(known -> KnownBrowsers.passFor(known, passes(request)));
        String source = pass.orElse(name + request.getRemoteAddr());
        // Taken before the check, or guesses sent together would all get in.
        requireTry(fromOneSource.take(source));
        if (pass.isEmpty()) {
            requireTry(fromStrangers.take(name));
        }
        if (!passwords.matches(password, hash)) {
            return Optional.empty();
        }
        fromOneSource.giveBack(source);
        if (pass.isEmpty()) {
            fromStrangers.giveBack(name);
        }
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
                        "the username '%s' is taken; choose another or, if it is yours, give its password or follow the link from your teacher",
                        username));
    }

    public Admission withToken(Account account, String name) {
        Credentials.Issued token = credentials.issue(account, Kind.TOKEN, name);
        return new Admission(token.secret(), token.id(), account.username());
    }

    /** Always a new cookie, so one that was planted before the sign-in is worth nothing. */
    public Admission withCookie(Account account, HttpServletRequest request, HttpServletResponse response) {
        cookie(request, COOKIE).ifPresent(credentials::revoke);
        setCookie(COOKIE, credentials.issue(account, Kind.BROWSER, "").secret(), request, response);
        accounts.passwordHash(account)
                .map(hash -> KnownBrowsers.withPassFor(hash, passes(request)))
                .ifPresent(passes -> setCookie(KnownBrowsers.COOKIE, passes, request, response));
        return new Admission(null, null, account.username());
    }

    void signOut(HttpServletRequest request, HttpServletResponse response) {
        bearer(request).or(() -> cookie(request, COOKIE)).ifPresent(credentials::revoke);
        setCookie(COOKIE, "", request, response);
    }

    /** An empty value ends it. */
    private void setCookie(String name, String value, HttpServletRequest request, HttpServletResponse response) {
        ResponseCookie cookie = ResponseCookie.from(name, value)
                .path("/")
                .httpOnly(true)
                .secure(site.isSecure(request))
                .sameSite("Lax")
                .maxAge(value.isEmpty() ? Duration.ZERO : COOKIE_LIFE)
                .build();
        response.addHeader(HttpHeaders.SET_COOKIE, cookie.toString());
    }

    /** A request with a token is judged by that alone. */
    Optional<Account> identify(HttpServletRequest request) {
        Optional<String> token = bearer(request);
        return token.isPresent()
                ? credentials.holder(Kind.TOKEN, token.get())
                : cookie(request, COOKIE).flatMap(secret -> credentials.holder(Kind.BROWSER, secret));
    }

    static Optional<String> bearer(HttpServletRequest request) {
        String scheme = "Bearer ";
        return Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                .filter(header -> header.regionMatches(true, 0, scheme, 0, scheme.length()))
                .map(header -> header.substring(scheme.length()).strip());
    }

    private static String passes(HttpServletRequest request) {
        return cookie(request, KnownBrowsers.COOKIE).orElse("");
    }

    private static Optional<String> cookie(HttpServletRequest request, String name) {
        return Optional.ofNullable(WebUtils.getCookie(request, name)).map(Cookie::getValue);
    }
}
