package dev.deckle.backend.compute;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.backend.TestServer;
import dev.deckle.backend.TestServer.Reply;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A server with small limits refuses what passes each, and then works as before. */
class LimitsTest {
    private static TestServer server;

    @BeforeAll
    static void start(@TempDir Path folder) {
        server = TestServer.start(
                folder,
                "--deckle.limits.time=1500ms",
                "--deckle.limits.memory=32MB",
                "--deckle.limits.output=1000",
                "--deckle.limits.body=100KB",
                "--deckle.limits.result=1MB",
                "--deckle.limits.file=1KB",
                "--deckle.limits.long-runs=1",
                "--deckle.limits.sessions=2");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            while True:~  try:~    while True: pass~  except BaseException: pass | time limit
            tf.zeros([100000, 1000])                                             | memory limit
            while True: print('x')                                               | printed more
            tf.zeros([1000, 1000])                                               | too large to send
            tf.zeros([100000000, 0])                                             | too large to send
            [[[[0] * 1000] * 1000] * 1000] * 1000                                | too large to send
            """)
    void budgets(String code, String cause) {
        Reply reply = server.eval(code.replace('~', '\n'));
        assertThat(reply.status()).isEqualTo(422);
        assertThat(reply.text()).contains("LimitExceeded", cause);
        assertThat(server.eval("1 + 1").at("/value").asInt()).isEqualTo(2);
    }

    @Test
    void depth() {
        assertThat(server.eval("a = []\na.append(a)\na").text()).contains("RecursionError");
        assertThat(server.post("eval", "[".repeat(50_000)).status()).isEqualTo(400);
    }

    @Test
    void bodies() {
        assertThat(server.eval("#".repeat(110_000)).status()).isEqualTo(413);
        assertThat(server.put("files/a.csv", "1\n".repeat(513)).status()).isEqualTo(413);
        assertThat(server.put("files/a.csv", "1\n".repeat(512)).status()).isEqualTo(200);
    }

    @Test
    void longRunsAreLimitedButShortOnesStillPass() {
        var first =
                CompletableFuture.supplyAsync(() -> server.eval("while True: pass"), task -> new Thread(task).start());
        var second =
                CompletableFuture.supplyAsync(() -> server.eval("while True: pass"), task -> new Thread(task).start());
        Reply turnedAway = (Reply) CompletableFuture.anyOf(first, second).join();
        assertThat(turnedAway.status()).isEqualTo(429);
        assertThat(turnedAway.headers().firstValue("Retry-After")).isPresent();
        assertThat(server.eval("1").status()).isEqualTo(200);
        assertThat(first.join().status() + second.join().status()).isEqualTo(422 + 429);
    }

    @Test
    void sessionsShareOneBudgetOfMemory() {
        String one = "sessions/" + server.post("sessions", "").at("/id").asString();
        String other = "sessions/" + server.post("sessions", "").at("/id").asString();
        assertThat(server.post("sessions", "").status()).isEqualTo(429);

        assertThat(run(one, "x = tf.zeros([5000000])").status()).isEqualTo(200);
        assertThat(run(one, "y = tf.zeros([5000000])").text()).contains("memory limit");
        assertThat(run(other, "y = tf.zeros([5000000])").text()).contains("other sessions hold 19 MB");
        assertThat(run(one, "del x").status()).isEqualTo(200);
        assertThat(run(other, "y = tf.zeros([5000000])").status()).isEqualTo(200);
    }

    private static Reply run(String session, String code) {
        return server.post(session + "/eval", Map.of("code", code));
    }
}
