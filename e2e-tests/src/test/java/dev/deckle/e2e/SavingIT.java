package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Nothing is lost. */
class SavingIT extends NotebookTest {
    private static final String API = "**/api/v1/**";

    @Test
    void typingIsSavedWithoutBeingRun() {
        openNotebook("x = 1");
        write(1, "x = (unfinished");
        assertThat(savedSources()).containsExactly("x = (unfinished");
        assertThat(cell(1)).hasAttribute("data-status", "edited");
    }

    @Test
    void editsOutlastATabThatClosedWhileTheServerWasAway() {
        expectConsoleError("net::ERR_");
        openNotebook("x = 1");
        page.route(API, Route::abort);
        write(1, "x = 2");
        assertThat(saveState()).hasText("Kept in this browser");
        page.close();

        page = context.newPage();
        page.navigate("/notebooks/" + id);
        assertThat(savedSources()).containsExactly("x = 2");
    }

    @Test
    void anotherTabsEditsAppearAndRun() {
        openNotebook("x = 1", "print(x)");
        Page first = page;
        page = context.newPage();
        page.navigate("/notebooks/" + id);
        run(1, "x = 2");
        awaitSaved();

        page = first;
        assertThat(editor(1)).hasText("x = 2");
        assertThat(printed(2)).hasText("2");
    }

    @Test
    void aCellChangedHereAndElsewhereIsKeptTwice() {
        expectConsoleError("net::ERR_");
        expectConsoleError("status of 409");
        openNotebook("x = 1", "y = 1");
        page.route(API, Route::abort);
        write(1, "x = 'first'");
        assertThat(saveState()).hasText("Kept in this browser");
        api("PUT", "/notebooks/" + id + "/cells/" + cellId(0), Map.of("source", "x = 'second'"));
        api("PUT", "/notebooks/" + id + "/cells/" + cellId(1), Map.of("source", "y = 2"));

        page.unroute(API);
        assertThat(savedSources()).containsExactly("x = 'first'", "x = 'second'", "y = 2");
        assertThat(page.locator(".banner")).containsText("Both versions are kept");
        assertAccessible();
        screenshot("notebook-conflict");

        button("Keep this").click();
        assertThat(savedSources()).containsExactly("x = 'second'", "y = 2");
        assertThat(page.locator(".banner")).isHidden();
    }

    @Test
    void aRefusedSaveSaysWhyAndIsTriedAgain() {
        expectConsoleError("status of 507");
        openNotebook("x = 1");
        String saving = "**/api/v1/notebooks/" + id;
        page.route(
                saving,
                route -> route.fulfill(
                        new Route.FulfillOptions().setStatus(507).setBody("{\"detail\": \"the disk is full\"}")));
        write(1, "x = 2");
        assertThat(saveState()).hasText("Not saved");
        assertThat(page.locator(".banner")).containsText("the disk is full");

        page.unroute(saving);
        assertThat(savedSources()).containsExactly("x = 2");
    }

    @Test
    void editsToANotebookDeletedForGoodBecomeANewOne() {
        expectConsoleError("status of 404");
        openNotebook("print(1)");
        api("DELETE", "/notebooks/" + id, null);
        api("DELETE", "/notebooks/" + id + "?forever=true", null);
        write(1, "print(2)");
        assertThat(printed(1)).hasText("2");
        assertThat(page.url()).doesNotContain(id);
    }

    @Test
    void anEarlierVersionIsRestored() {
        openNotebook("print('first')");
        run(1, "print('second')");
        awaitSaved();
        button("History").click();
        panel().getByText("version 1").click();
        assertThat(panel().locator(".code")).hasText("print('first')");
        assertAccessible();
        screenshot("notebook-history");

        button("Restore this version").click();
        assertThat(printed(1)).hasText("first");
        assertThat(savedSources()).containsExactly("print('first')");
        assertThat(panel().locator(".row")).hasCount(3);
    }

    private String cellId(int index) {
        return api("GET", "/notebooks/" + id, null)
                .get("cells")
                .get(index)
                .get("id")
                .asString();
    }
}
