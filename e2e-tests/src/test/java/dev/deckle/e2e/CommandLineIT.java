package dev.deckle.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the jar says when it does not serve. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CommandLineIT {
    @TempDir
    Path folder;

    @Test
    void givesItsUsageAndVersion() throws Exception {
        assertThat(String.join("\n", lines(0, "--help"))).contains("run NOTEBOOK.ipynb", "--server.port");
        assertThat(lines(0, "--version")).singleElement().asString().matches("Deckle \\d+\\.\\d+\\.\\d+.*");
    }

    @Test
    void aMisspeltOptionIsRefused() throws Exception {
        assertThat(lines(2, "--port", "9000")).singleElement().asString().contains("not '--port'");
    }

    @Test
    void aFolderThatCannotBeWrittenGetsOneLine() throws Exception {
        Path below = Files.createFile(folder.resolve("file")).resolve("data");
        assertThat(lines(1, "--deckle.data-dir=" + below))
                .singleElement()
                .asString()
                .contains(below.toString());
    }

    @Test
    void aPortInUseGetsOneLine() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(lines(1, "--server.port=" + taken.getLocalPort(), "--deckle.data-dir=" + folder))
                    .singleElement()
                    .asString()
                    .contains("port " + taken.getLocalPort() + " is in use");
        }
    }

    private List<String> lines(int status, String... arguments) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(Server.command(List.of(arguments)))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String text = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(text).isEqualTo(status);
        return text.lines().toList();
    }
}
