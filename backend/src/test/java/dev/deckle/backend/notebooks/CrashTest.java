package dev.deckle.backend.notebooks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.backend.DeckleApplication;
import dev.deckle.backend.TestServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CrashTest {
    private static final Pattern ADDRESS = Pattern.compile("http://[\\w.]+:\\d+");
    private static final int SAVES = 30;

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @Test
    @Timeout(300)
    void anAcknowledgedSaveSurvivesAKill(@TempDir Path folder) throws Exception {
        Process server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        // A killed JVM leaves the driver's native library behind.
                        "-Dorg.sqlite.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        DeckleApplication.class.getName(),
                        "--server.port=0",
                        "--deckle.browser=",
                        "--deckle.data-dir=" + folder)
                .redirectErrorStream(true)
                .start();
        String id;
        int acknowledged = 1;
        try {
            String notebooks = server.inputReader()
                            .lines()
                            .flatMap(line -> ADDRESS.matcher(line).results())
                            .findFirst()
                            .orElseThrow()
                            .group()
                    + "/api/v1/notebooks";
            id = send("POST", notebooks, Map.of()).get("id").asString();
            try {
                while (true) {
                    if (acknowledged == SAVES) {
                        // SIGKILL, while the saves go on.
                        new Thread(server::destroyForcibly).start();
                    }
                    Object body = Map.of("version", acknowledged, "cells", Client.cells(source(acknowledged + 1)));
                    acknowledged = send("PUT", notebooks + "/" + id, body)
                            .get("version")
                            .asInt();
                }
            } catch (IOException killed) {
                assertThat(acknowledged).isGreaterThanOrEqualTo(SAVES);
            }
        } finally {
            server.destroyForcibly().waitFor();
        }

        try (TestServer restarted = TestServer.start(folder)) {
            JsonNode notebook = new Client(restarted, id).get("").at("");
            int version = notebook.get("version").asInt();
            assertThat(version).isBetween(acknowledged, acknowledged + 1);
            assertThat(notebook.at("/cells/0/source").asString()).isEqualTo(source(version));
        }
    }

    /** Several pages long, so that a torn write would show. */
    private static String source(int version) {
        return ("# " + version + "\n").repeat(5000);
    }

    private JsonNode send(String method, String address, Object body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(address))
                .method(
                        method,
                        HttpRequest.BodyPublishers.ofByteArray(
                                JsonMapper.shared().writeValueAsBytes(body)))
                .build();
        return JsonMapper.shared()
                .readTree(client.send(request, HttpResponse.BodyHandlers.ofByteArray())
                        .body());
    }
}
