package dev.deckle.backend.startup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.backend.TestServer;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.web.SecurityFilterChain;

class PreflightTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "--server.address=0.0.0.0, loopback only",
        "--server.address=, loopback only",
        "--management.server.port=0, loopback only",
        "--deckle.mode=party, personal or classroom"
    })
    void refusesUnsafeOptions(String option, String reason) {
        assertThatThrownBy(() -> TestServer.start(folder, option).close())
                .isInstanceOf(StartRefused.class)
                .hasMessageContaining(reason);
    }

    @Test
    void refusesADataFolderThatIsAFile() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));
        assertThatThrownBy(() -> TestServer.start(file).close()).hasMessageContaining("not a folder");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aNewDataFolderIsItsOwnersAlone() throws IOException {
        Path data = folder.resolve("new/data");
        Map<String, Object> options =
                Map.of("deckle.mode", "classroom", "deckle.data-dir", data.toString(), "spring.datasource.url", "");
        StandardEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("options", options));
        new Preflight().postProcessEnvironment(environment, new SpringApplication());
        assertThat(Files.getPosixFilePermissions(data)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void commitsAreDurable() {
        JdbcClient database = TestServer.shared().bean(JdbcClient.class);
        assertThat(database.sql("pragma journal_mode").query(String.class).single())
                .isEqualTo("wal");
        assertThat(database.sql("pragma synchronous").query(Integer.class).single())
                .as("FULL")
                .isEqualTo(2);
    }

    @Test
    void personalModeSetsUpNoSecurityOrMetrics() {
        assertThatThrownBy(() -> TestServer.shared().bean(SecurityFilterChain.class))
                .isInstanceOf(NoSuchBeanDefinitionException.class);
        assertThatThrownBy(() -> TestServer.shared().bean(MeterRegistry.class))
                .isInstanceOf(NoSuchBeanDefinitionException.class);
        assertThat(TestServer.shared().get("/sign-in").status()).isEqualTo(404);
    }
}
