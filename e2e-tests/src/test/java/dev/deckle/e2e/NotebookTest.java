package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** What a user does to a notebook's page. Cells count from 1, as the page numbers them. */
abstract class NotebookTest extends BrowserTest {
    private static final String MARKDOWN = "%%markdown\n";

    /** The id of the notebook made last. */
    String id;

    /** Marks a source given to {@link #openNotebook} as a Markdown cell's. */
    static String markdown(String text) {
        return MARKDOWN + text;
    }

    void createNotebook(String title, String... sources) {
        List<Map<String, String>> cells = Arrays.stream(sources)
                .map(source -> source.startsWith(MARKDOWN)
                        ? Map.of("type", "markdown", "source", source.substring(MARKDOWN.length()))
                        : Map.of("type", "code", "source", source))
                .toList();
        id = api("POST", "/notebooks", Map.of("title", title, "cells", cells))
                .get("id")
                .asString();
    }

    /** Stores a notebook, opens it, and waits until it has run. */
    void openNotebook(String... sources) {
        createNotebook("Test", sources);
        page.navigate("/notebooks/" + id);
        awaitRun();
    }

    void awaitRun() {
        assertThat(page.locator(".cells[aria-busy=false]")).isVisible();
    }

    void awaitSaved() {
        assertThat(saveState()).hasText("Saved");
    }

    Locator saveState() {
        return page.locator(".save-state");
    }

    Locator cell(int number) {
        return page.locator(".cell").nth(number - 1);
    }

    Locator editor(int number) {
        return cell(number).locator(".cm-content");
    }

    Locator printed(int number) {
        return cell(number).locator(".output .printed");
    }

    Locator picture(int number, String kind) {
        return cell(number).locator("[data-view=" + kind + "]").first();
    }

    Locator panel() {
        return page.locator(".panel");
    }

    /** Replaces a cell's text, and leaves the cursor at its end. */
    void write(int number, String source) {
        editor(number).click();
        press("ControlOrMeta+a");
        page.keyboard().insertText(source);
    }

    void run(int number, String source) {
        write(number, source);
        press("Control+Enter");
    }

    void press(String... keys) {
        for (String key : keys) {
            page.keyboard().press(key);
        }
    }

    void choose(String menu, String item) {
        button(menu).click();
        page.getByRole(AriaRole.MENUITEM, new Page.GetByRoleOptions().setName(item))
                .click();
    }

    Download download(String menu, String item) {
        return page.waitForDownload(() -> choose(menu, item));
    }

    String downloadText(String menu, String item) throws IOException {
        return Files.readString(download(menu, item).path());
    }

    /** The cells' sources as the server holds them, once the page says that they are saved. */
    List<String> savedSources() {
        awaitSaved();
        return storedSources();
    }

    List<String> storedSources() {
        return api("GET", "/notebooks/" + id, null)
                .get("cells")
                .valueStream()
                .map(cell -> cell.get("source").asString())
                .toList();
    }
}
