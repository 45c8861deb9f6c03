package dev.deckle.backend.accounts;

import static dev.deckle.backend.TestClassroom.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.backend.TestClassroom;
import dev.deckle.backend.TestClassroom.Person;
import dev.deckle.backend.TestServer;
import dev.deckle.backend.TestServer.Reply;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class SignInTest {
    private final TestClassroom school = TestClassroom.shared();
    private final TestServer stranger = school.stranger();
    private final Person person = school.newTeacher();

    private Reply attempt(String route, String username, String password) {
        return stranger.post(route, Map.of("username", username, "password", password));
    }

    private static String cookie(Reply reply, String name) {
        return reply.headers().allValues("Set-Cookie").stream()
                .filter(header -> header.startsWith(name + "="))
                .findFirst()
                .orElseThrow()
                .replaceFirst(";.*", "");
    }

    @Test
    void aCookieNeedsTheCsrfTokenToWriteAndEndsAtSignOut() {
        Reply signedIn = attempt("sign-in", person.username(), PASSWORD);
        assertThat(signedIn.headers().allValues("Set-Cookie"))
                .anyMatch(header -> header.contains("HttpOnly; SameSite=Lax"));
        String csrf = cookie(signedIn, "XSRF-TOKEN");
        TestServer browser = stranger.sending("Cookie", cookie(signedIn, SignIns.COOKIE) + "; " + csrf);
        TestServer page = browser.sending("X-XSRF-TOKEN", csrf.replaceFirst(".*=", ""));

        assertThat(browser.get("me").at("/role").asString()).isEqualTo("teacher");
        assertThat(browser.eval("1").status()).isEqualTo(403);
        assertThat(page.eval("1").status()).isEqualTo(200);
        assertThat(page.sending("Origin", "https://elsewhere.example").eval("1").status())
                .isEqualTo(403);
        assertThat(page.post("sign-out", "").status()).isEqualTo(204);
        assertThat(page.get("me").status()).isEqualTo(401);
    }

    @Test
    void aBrowserIsSentToSignIn() {
        Reply reply = stranger.send("GET", "/notebooks/abc?x=1", "", "Accept", "text/html");
        assertThat(reply.headers().firstValue("Location")).contains("/sign-in?next=%2Fnotebooks%2Fabc%3Fx%3D1");
        assertThat(reply.headers().firstValue("Content-Security-Policy")).isPresent();
    }

    @Test
    void secretsAreStoredHashedAndATokenCanBeRevoked() {
        JdbcClient database = stranger.bean(JdbcClient.class);
        String stored = database.sql("select * from account a join credential c on c.account_id = a.id")
                .query()
                .listOfRows()
                .toString();
        assertThat(stored).contains("{bcrypt}").doesNotContain(PASSWORD).doesNotContain(person.token());

        String id = person.api().get("tokens").at("/tokens/0/id").asString();
        assertThat(person.api().delete("tokens/" + id).status()).isEqualTo(204);
        assertThat(person.api().get("me").status()).isEqualTo(401);
    }

    @Test
    void aTokenLapsesWhenUnused() {
        stranger.bean(JdbcClient.class)
                .sql("update credential set used_at = 0 where account_id = ?")
                .param(person.id())
                .update();
        assertThat(person.api().get("me").status()).isEqualTo(401);
    }

    @Test
    void aNewPasswordRevokesEveryToken() {
        assertThat(person.api()
                        .put("me/password", Map.of("password", "not the password", "new_password", "a new password"))
                        .status())
                .isEqualTo(403);
        assertThat(person.api()
                        .put("me/password", Map.of("password", PASSWORD, "new_password", "a new password"))
                        .status())
                .isEqualTo(200);
        assertThat(person.api().get("me").status()).isEqualTo(401);
        assertThat(attempt("tokens", person.username(), "a new password").status())
                .isEqualTo(200);
    }

    @Test
    void guessingIsThrottledForOneNameAndNotForItsAddress() {
        List<Integer> answers = IntStream.range(0, 10)
                .mapToObj(guess ->
                        attempt("tokens", person.username(), "guess " + guess).status())
                .toList();
        assertThat(answers).startsWith(401).contains(429);
        assertThat(attempt("sign-in", person.username(), PASSWORD).status()).isEqualTo(429);
        assertThat(attempt("tokens", "admin", PASSWORD).status()).isEqualTo(200);
    }

    @Test
    void aBrowserThatHasSignedInBeforeCannotBeLockedOut() {
        String ofAnother = cookie(attempt("sign-in", "admin", PASSWORD), KnownBrowsers.COOKIE);
        Map<String, String> right = Map.of("username", person.username(), "password", PASSWORD);
        String ofBoth = cookie(stranger.sending("Cookie", ofAnother).post("sign-in", right), KnownBrowsers.COOKIE);
        assertThat(ofBoth).endsWith(ofAnother.replaceFirst(".*=", "."));
        IntStream.range(0, 9).forEach(guess -> attempt("sign-in", person.username(), "guess " + guess));

        assertThat(stranger.sending("Cookie", ofAnother).post("sign-in", right).status())
                .isEqualTo(429);
        TestServer known = stranger.sending("Cookie", ofBoth);
        assertThat(known.post("sign-in", right).status()).isEqualTo(200);
        Map<String, String> wrong = Map.of("username", person.username(), "password", "a guess");
        assertThat(IntStream.range(0, 10)
                        .map(guess -> known.post("sign-in", wrong).status()))
                .startsWith(401)
                .contains(429);
    }

    @Test
    void metricsAreForTheAdmin() {
        assertThat(stranger.get("/actuator/health").status()).isEqualTo(200);
        assertThat(stranger.get("/actuator/metrics").status()).isEqualTo(401);
        assertThat(person.api().get("/actuator/metrics").status()).isEqualTo(403);
        assertThat(school.admin().api().get("/actuator/metrics").text())
                .contains("jvm.memory.used", "http.server.requests", "deckle.runs")
                .doesNotContain("spring.security");
        assertThat(TestServer.shared().get("/actuator/metrics").status()).isEqualTo(404);
    }

    @Test
    void theApiDocumentAsksForAToken() {
        Reply document = person.api().get("openapi");
        assertThat(document.at("/components/securitySchemes/token/scheme").asString())
                .isEqualTo("bearer");
        assertThat(document.at("/paths/~1api~1v1~1me/get").has("parameters")).isFalse();
        assertThat(document.at("/paths/~1api~1v1~1tokens/post").has("security")).isTrue();
        assertThat(document.at("/paths/~1api~1v1~1tokens/get").has("security")).isFalse();
    }
}
