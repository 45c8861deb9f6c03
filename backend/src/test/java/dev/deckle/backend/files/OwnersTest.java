package dev.deckle.backend.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.backend.DeckleApplication;
import dev.deckle.backend.TestServer;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Owners;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;

/** With one bean that tells people apart, files and sessions are each person's own. */
class OwnersTest {
    private static final Map<String, String> LOAD = Map.of("code", "dk.load('mine.json')");

    private static TestServer start(Path folder, String... options) {
        SpringApplication application = new SpringApplication(DeckleApplication.class);
        Owners byHeader = request -> new Owner(request.getHeader("From"));
        application.addInitializers(context -> context.getBeanFactory().registerSingleton("owners", byHeader));
        return TestServer.start(application, folder, options);
    }

    @Test
    void whatIsOwnedIsHiddenFromOthersAndFilesOutliveTheServer(@TempDir Path folder) throws InterruptedException {
        try (TestServer server = start(folder)) {
            server.send("PUT", "files/mine.json", "[7]", "From", "ann");
            String session = "sessions/"
                    + server.send("POST", "sessions", "", "From", "ann")
                            .at("/id")
                            .asString();

            assertThat(server.send("GET", "files", "", "From", "bo").at("/files"))
                    .isEmpty();
            assertThat(server.send("GET", "files/mine.json", "", "From", "bo").status())
                    .isEqualTo(404);
            assertThat(server.send("DELETE", "files/mine.json", "", "From", "bo")
                            .status())
                    .isEqualTo(404);
            assertThat(server.send("POST", "eval", LOAD, "From", "bo").text()).contains("FileNotFoundError");
            assertThat(server.send("POST", session + "/eval", LOAD, "From", "bo")
                            .status())
                    .isEqualTo(404);
            assertThat(server.send("DELETE", session, "", "From", "bo").status())
                    .isEqualTo(404);
            assertThat(server.send("POST", session + "/eval", LOAD, "From", "ann")
                            .status())
                    .isEqualTo(200);
        }
        try (TestServer server = start(folder, "--deckle.limits.session-idle=10ms")) {
            assertThat(server.send("POST", "eval", LOAD, "From", "ann")
                            .at("/value/data/0")
                            .asInt())
                    .isEqualTo(7);

            String session = "sessions/"
                    + server.send("POST", "sessions", "", "From", "ann")
                            .at("/id")
                            .asString();
            Thread.sleep(30);
            assertThat(server.send("POST", session + "/eval", LOAD, "From", "ann")
                            .status())
                    .isEqualTo(410);
        }
    }
}
