package dev.deckle.backend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Sends the requests that the manual shows, to servers of the test's own. */
class ManualRequestsTest {
    private static final String ADDRESS = "(localhost|127\\.0\\.0\\.1):8080";
    private static final String UPLOAD = "seattle-weather.csv";

    static List<String> commands() throws IOException {
        return inManual("^ *(curl .*" + ADDRESS + "/api/.*)");
    }

    static List<String> posts() throws IOException {
        return inManual("^ *POST (?:/api/v1)?/(\\S+\\s+\\{.*(?:\n {5,}.*)*)");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void curlSucceeds(String command, @TempDir Path folder) throws IOException, InterruptedException {
        boolean signedIn = command.contains("$TOKEN") || command.contains("password");
        TestServer server = signedIn ? TestClassroom.shared().stranger() : TestServer.shared();
        Files.writeString(folder.resolve(UPLOAD), "date,rain\n2012-01-01,0.5\n");
        String line = command.replaceAll(ADDRESS, "$1:" + server.port())
                .replace("curl ", "curl --silent --show-error --fail-with-body --noproxy '*' ")
                .replace("…", TestClassroom.PASSWORD)
                .replace("$TOKEN", signedIn ? TestClassroom.shared().admin().token() : "");

        Process curl = new ProcessBuilder("sh", "-c", line)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String answer = new String(curl.getInputStream().readAllBytes(), UTF_8);
        TestServer.shared().delete("files/" + UPLOAD);

        assertThat(curl.waitFor()).as(answer).isZero();
    }

    @ParameterizedTest
    @MethodSource("posts")
    void aPostGivesAValue(String request) {
        String[] pathAndBody = request.split("\\s+", 2);

        assertThat(TestServer.shared().post(pathAndBody[0], pathAndBody[1]).at("/value"))
                .isNotEmpty();
    }

    private static List<String> inManual(String pattern) throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
            for (Path page : Stream.concat(Stream.of(Path.of("../README.md")), docs.sorted())
                    .toList()) {
                if (page.toString().endsWith(".md")) {
                    Pattern.compile(pattern, Pattern.MULTILINE)
                            .matcher(Files.readString(page))
                            .results()
                            .forEach(match -> found.add(match.group(1)));
                }
            }
        }
        return found;
    }
}
