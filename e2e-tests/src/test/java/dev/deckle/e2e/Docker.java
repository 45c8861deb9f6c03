package dev.deckle.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;

/** Docker's command line, run in the project's root. Images are built from the jar that is already there. */
final class Docker {
    private static final String BASE_IMAGE =
            System.getenv().getOrDefault("DECKLE_BASE_IMAGE", "eclipse-temurin:21-jre");

    private Docker() {}

    static PostgreSQLContainer postgresql() {
        String image = System.getenv().getOrDefault("DECKLE_POSTGRES_IMAGE", "postgres:17");
        return new PostgreSQLContainer(DockerImageName.parse(image).asCompatibleSubstituteFor("postgres"));
    }

    /** Gives the image's name. */
    static String buildImage() {
        run("docker build --tag deckle:test --build-arg PREBUILT=true --build-arg BUILD_IMAGE=$DECKLE_BASE_IMAGE"
                + " --build-arg BASE_IMAGE=$DECKLE_BASE_IMAGE .");
        return "deckle:test";
    }

    /** Runs a line of bash that must succeed, in which {@code compose} is a project of the tests' own on a free port. */
    static String run(String line) {
        String compose =
                "compose() { if docker compose version &>/dev/null; then docker compose \"$@\"; else docker-compose \"$@\"; fi; }; ";
        ProcessBuilder builder = new ProcessBuilder("bash", "-ec", compose + line)
                .directory(Path.of("..").toFile())
                .redirectErrorStream(true);
        builder.environment()
                .putAll(Map.of(
                        "COMPOSE_PROJECT_NAME", "deckle-test",
                        "DECKLE_PREBUILT", "true",
                        "DECKLE_BUILD_IMAGE", BASE_IMAGE,
                        "DECKLE_BASE_IMAGE", BASE_IMAGE,
                        "DECKLE_ADMIN_PASSWORD", "",
                        "DECKLE_PORT", "127.0.0.1:"));
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue())
                    .as("%s%n%s", line, output)
                    .isZero();
            return output.strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
