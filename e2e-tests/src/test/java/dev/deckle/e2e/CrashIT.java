package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class CrashIT extends NotebookTest {
    private static final Server SERVER = new Server();

    @Override
    String serverUrl() {
        return SERVER.url();
    }

    @AfterAll
    static void stopServer() {
        SERVER.close();
    }

    @Test
    void editsBeforeAndDuringACrashAreAllKept() {
        expectConsoleError("net::ERR_");
        openNotebook("x = 1", "y = 1", "print(x + y)");
        run(1, "x = 20");
        awaitSaved();
        SERVER.kill();

        run(2, "y = 22");
        assertThat(saveState()).hasText("Kept in this browser");
        assertAccessible();
        screenshot("notebook-offline");

        SERVER.start();
        assertThat(savedSources()).containsExactly("x = 20", "y = 22", "print(x + y)");
        assertThat(printed(3)).hasText("42");
        // The first version, the save that the crash followed, and the one that waited for the server.
        assertThat(api("GET", "/notebooks/" + id + "/versions", null).get("versions"))
                .hasSize(3);
    }
}
