package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Notebooks, data and values, in and out. */
class TransferIT extends NotebookTest {
    private static final String NOTEBOOK_MENU = "More for this notebook";
    private static final String CELL_MENU = "More for this cell";

    @Test
    void aJupyterNotebookIsImportedAndExported() throws IOException {
        String file = """
                {"nbformat": 4, "nbformat_minor": 2, "metadata": {}, "cells": [
                  {"cell_type": "markdown", "metadata": {}, "source": ["## Imported"]},
                  {"cell_type": "code", "metadata": {"tags": ["kept"]}, "outputs": [], "execution_count": null,
                   "source": ["%matplotlib inline\\n", "print(6 * 7)"]}]}""";
        page.navigate("/notebooks");
        page.getByLabel("Import .ipynb")
                .setInputFiles(new FilePayload("Lesson.ipynb", "", file.getBytes(StandardCharsets.UTF_8)));
        assertThat(printed(2)).hasText("42");
        assertThat(cell(2).locator(".notices")).isVisible();
        assertThat(page.getByLabel("Title")).hasValue("Lesson");

        write(2, "print('just typed')");
        Download exported = download(NOTEBOOK_MENU, "Export for Jupyter");
        assertThat(exported.suggestedFilename()).isEqualTo("Lesson.ipynb");
        assertThat(Files.readString(exported.path())).contains("just typed", "\"kept\"");
        assertThat(downloadText(NOTEBOOK_MENU, "Export as a script")).contains("# ## Imported", "print('just typed')");
    }

    @Test
    void theHtmlExportShowsItsPicturesWithNoServer(@TempDir Path folder) {
        openNotebook(
                markdown("## Rows, and $x^2$"), "tf.ragged.constant([['</style>', 'b'], ['c']])", "tfd.Normal(0., 1.)");
        Path file = folder.resolve("export.html");
        download(NOTEBOOK_MENU, "Export with its pictures").saveAs(file);

        List<String> requests = new ArrayList<>();
        page.onRequest(request -> requests.add(request.url()));
        page.navigate(file.toUri().toString());
        assertThat(page.locator(".katex")).isVisible();
        assertThat(cell(2).locator(".code")).containsText("tf.ragged.constant");
        assertThat(picture(2, "ragged")).containsText("</style>");
        assertThat(picture(3, "distribution").locator("svg").last()).isVisible();
        assertThat(page.locator("script")).hasCount(0);
        assertThat(requests).noneMatch(url -> url.startsWith("http"));
        assertThat(page.evaluate("async () => (await document.fonts.load('1em \"JetBrains Mono Variable\"')).length"))
                .isEqualTo(1);
        screenshot("export");
    }

    @Test
    void aDroppedFileGetsACellAndItsNotices() {
        openNotebook("");
        drop("Rain gauge.json", "[{\"mm\": 1.5, \"hours\": [1, 2]}, {\"mm\": null, \"hours\": []}]");
        assertThat(editor(1)).containsText("rain_gauge = dk.load(\"Rain gauge.json\")");
        assertThat(picture(1, "structured")).isVisible();
        assertThat(cell(1).locator(".notices")).containsText("mm");

        button("Data files").click();
        assertThat(panel()).containsText("Rain gauge.json");
        assertAccessible();
        screenshot("notebook-files");
    }

    @Test
    void aFileOfTheSameNameIsReplacedOnlyIfAsked() {
        openNotebook("");
        drop("twice.json", "[111]");
        assertThat(picture(1, "tensor")).containsText("111");

        drop("twice.json", "[999]");
        assertThat(page.getByRole(AriaRole.DIALOG)).containsText("You already have twice.json");
        assertAccessible();
        page.keyboard().press("Escape");
        assertThat(page.getByRole(AriaRole.DIALOG)).hasCount(0);

        drop("twice.json", "[222]");
        page.getByText("Keep both").click();
        assertThat(editor(2)).containsText("twice-2.json");
        assertThat(picture(2, "tensor")).containsText("222");
        assertThat(picture(1, "tensor")).containsText("111");

        drop("twice.json", "[333]");
        button("Replace").click();
        assertThat(picture(1, "tensor")).containsText("333");
        assertThat(page.locator(".cell")).hasCount(2);
    }

    @Test
    void anUploadShowsProgressAndCanBeCancelled() {
        openNotebook("x = 1");
        List<Route> held = new ArrayList<>();
        page.route("**/api/v1/files/*", held::add);
        drop("slow.csv", "a\n1\n");
        assertThat(page.locator(".toast").getByRole(AriaRole.PROGRESSBAR)).isVisible();
        button("Cancel").click();
        assertThat(page.locator(".toast")).isHidden();
        assertThat(savedSources()).containsExactly("x = 1");
    }

    @Test
    void aFileThatCannotBeReadIsRefusedWithItsLine() {
        expectConsoleError("status of 422");
        openNotebook("x = 1");
        drop("broken.json", "[1,\n2,\n}");
        assertThat(page.locator(".toast")).containsText("line 3");
        assertThat(savedSources()).containsExactly("x = 1");
        screenshot("notebook-refused");
    }

    @Test
    void aValueIsSavedInEachFormatThatCanHoldIt() throws IOException {
        expectConsoleError("status of 422");
        openNotebook("StructuredTensor.from_pyval([{'id': 2**53 + 1, 'w': 'a'}, {'id': 2, 'w': 'b'}])");
        editor(1).click();
        assertThat(downloadText(CELL_MENU, "Save the value as CSV")).contains("9007199254740993,\"a\"");
        assertThat(downloadText(CELL_MENU, "Save the value as JSON")).contains("9007199254740993");
        assertThat(Files.readAllBytes(
                        download(CELL_MENU, "Save the value as Arrow").path()))
                .startsWith("ARROW1".getBytes(StandardCharsets.US_ASCII));

        run(1, "StructuredTensor.from_pyval([{'a': [1, 2]}, {'a': []}])");
        awaitRun();
        choose(CELL_MENU, "Save the value as CSV");
        assertThat(page.locator(".toast")).containsText("Could not save the value");
    }

    private void drop(String name, String text) {
        JSHandle files = page.evaluateHandle("""
                ([name, text]) => {
                    const transfer = new DataTransfer();
                    transfer.items.add(new File([text], name));
                    return transfer;
                }""", List.of(name, text));
        editor(1).dispatchEvent("dragenter", Map.of("dataTransfer", files));
        assertThat(page.getByText("Drop to load")).isVisible();
        editor(1).dispatchEvent("drop", Map.of("dataTransfer", files));
    }
}
