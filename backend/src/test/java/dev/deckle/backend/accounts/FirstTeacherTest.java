package dev.deckle.backend.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.backend.TestServer;
import dev.deckle.backend.TestServer.Reply;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FirstTeacherTest {
    @Test
    void withNoPasswordTheFirstStartPrintsALinkThatWorksOnce(@TempDir Path folder) {
        PrintStream console = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try (TestServer server = TestServer.start(
                folder,
                "--deckle.mode=classroom",
                "--server.address=127.0.0.1",
                "--deckle.admin-password=",
                "--deckle.public-url=https://deckle.example")) {
            Matcher link =
                    Pattern.compile("https://deckle.example/welcome#(\\w+)").matcher(printed.toString(UTF_8));
            assertThat(link.find()).isTrue();
            assertThat(server.post("tokens", Map.of("username", "admin", "password", ""))
                            .status())
                    .isEqualTo(401);

            Map<String, String> choice = Map.of("secret", link.group(1), "password", "chosen by the teacher");
            Reply welcomed = server.sending("Origin", "https://deckle.example").post("welcome", choice);
            assertThat(welcomed.at("/username").asString()).isEqualTo("admin");
            assertThat(welcomed.headers().allValues("Set-Cookie"))
                    .anyMatch(cookie -> cookie.startsWith(SignIns.COOKIE) && cookie.contains("Secure"));
            assertThat(server.post("welcome", choice).status()).isEqualTo(410);
        } finally {
            System.setOut(console);
        }
    }
}
