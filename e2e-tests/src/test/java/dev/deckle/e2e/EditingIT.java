package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EditingIT extends NotebookTest {
    @Test
    void aNotebookCanBeWrittenWithJupytersKeysAlone() {
        page.navigate("/notebooks");
        button("New notebook").press("Enter");
        assertThat(editor(1)).isFocused();
        id = page.url().substring(page.url().lastIndexOf('/') + 1);

        page.keyboard().type("n = 6");
        press("Shift+Enter");
        page.keyboard().type("print(n * 7)");
        press("Control+Enter");
        assertThat(printed(2)).hasText("42");

        press("Escape", "k", "a", "m", "Enter");
        page.keyboard().type("# Heading");
        press("Shift+Enter");
        assertThat(cell(1).getByRole(AriaRole.HEADING)).hasText("Heading");

        press("c", "j", "v", "Shift+D");
        assertThat(savedSources()).containsExactly("# Heading", "n = 6", "print(n * 7)", "n = 6", "n = 6");
        press("x", "z", "z", "z", "Shift+Z");
        assertThat(savedSources()).containsExactly("# Heading", "n = 6", "print(n * 7)", "n = 6");
    }

    @Test
    void theKeyboardReachesControlsAndPanelsAndComesBack() {
        openNotebook("n = 1  #@param {type: 'slider', min: 0, max: 5}\nprint(n)");
        editor(1).click();
        press("Escape", "h");
        assertThat(panel()).isFocused();
        assertAccessible();
        screenshot("notebook-keys");
        press("Escape");
        assertThat(cell(1)).isFocused();

        button("More for this cell").focus();
        press("Tab", "End");
        assertThat(printed(1)).hasText("5");
    }

    @Test
    void cellsSplitAndJoinAndTheCursorCrossesThem() {
        openNotebook("a = 1\nb = 2");
        editor(1).click();
        press("ControlOrMeta+End", "Home", "Control+Shift+Minus");
        assertThat(savedSources()).containsExactly("a = 1", "b = 2");

        press("ArrowUp");
        assertThat(editor(1)).isFocused();
        press("Escape", "Shift+M");
        assertThat(savedSources()).containsExactly("a = 1\n\nb = 2");
    }

    @Test
    void aCellsButtonsMoveDuplicateAndDeleteIt() {
        openNotebook("a = 1", "b = 2");
        editor(2).click();
        button("Move up").click();
        editor(1).click();
        choose("More for this cell", "Duplicate");
        assertThat(savedSources()).containsExactly("b = 2", "b = 2", "a = 1");

        editor(3).click();
        button("Delete").click();
        assertThat(savedSources()).containsExactly("b = 2", "b = 2");
        button("Undo").click();
        assertThat(savedSources()).containsExactly("b = 2", "b = 2", "a = 1");
    }

    @Test
    void markdownIsTypesetAndCannotRunFetchOrRestyle() {
        // The browser reports the styles as the sanitiser reads them.
        expectConsoleError("Applying inline style");
        // Chromium remarks on a handler as soon as the sanitiser parses it.
        expectConsoleError("inline event handler");
        openNotebook(markdown("""
                ## Sums

                The mean is $\\frac{1}{n} \\sum_i x_i$, and costs $5 or $6.

                <script>document.title = 'ran'</script><style>body { display: none }</style>
                <img src="/nothing.png" alt="a chart" onerror="document.title = 'ran'">
                <a href="javascript:document.title = 'ran'" onclick="document.title = 'ran'" class="drop-veil" style="position: fixed">link</a>
                """));
        Locator prose = cell(1).locator(".prose");
        assertThat(prose.locator(".katex")).hasCount(1);
        assertThat(prose).containsText("costs $5 or $6");
        assertThat(prose).containsText("a chart");
        assertThat(prose.locator("script, style, img, a[href], a[onclick], a[class], a[style]"))
                .hasCount(0);
        assertThat(page).hasTitle("Test · Deckle");
        assertAccessible();
    }

    @Test
    void completionKnowsTheLibraryAndLiveValues() {
        openNotebook("rainfall = tf.ragged.constant([[1, 2], [3]])", "");
        Locator offers = page.locator(".cm-tooltip-autocomplete");
        editor(2).click();
        page.keyboard().type("rainf");
        assertThat(offers).containsText("rainfall");
        press("Tab");
        page.keyboard().type(".row_l");
        assertThat(offers).containsText("row_lengths");
        press("ArrowDown");
        screenshot("notebook-completion");
        press("Enter");
        assertThat(editor(2)).hasText("rainfall.row_lengths");
    }

    @Test
    void aCallShowsItsSignatureAndANameItsHelp() {
        openNotebook("");
        Locator card = page.locator(".help-card");
        editor(1).click();
        page.keyboard().type("tf.reduce_sum([1], ");
        assertThat(card.locator("mark")).containsText("axis");
        press("Escape");
        assertThat(card).isHidden();

        write(1, "tf.reduce_mean");
        press("Shift+Tab");
        assertThat(card.locator(".code")).containsText("reduce_mean");
        screenshot("notebook-help");
    }

    @Test
    void theVariablesPanelFollowsTheNotebook() {
        openNotebook("rt = tf.ragged.constant([[1., 2.], [3.]])", "n = 3\nd = tfd.Normal([0., 1.], 1.)");
        button("Variables").click();
        Locator row =
                panel().getByRole(AriaRole.LISTITEM).filter(new Locator.FilterOptions().setHasText("RaggedTensor"));
        assertThat(row).containsText("float32");
        assertThat(row).containsText("2, None");

        run(1, "rt = tf.ragged.constant([[1], [], [2]])");
        assertThat(row).containsText("3, None");
        assertAccessible();
        screenshot("notebook-variables");
    }

    @Test
    void theReferenceIsSearchedAndItsExamplesRun() {
        openNotebook("x = 1");
        button("Reference").click();
        page.keyboard().type("from_row_lengths");
        panel().locator(".row").first().click();
        assertThat(panel().locator("[data-view=ragged]")).isVisible();
        assertAccessible();
        screenshot("notebook-reference");

        button("Add to the notebook").click();
        assertThat(picture(2, "ragged")).isVisible();
    }

    @Test
    void theLastOfManyCellsIsDrawnAndEdited() {
        openNotebook(IntStream.range(0, 200).mapToObj(i -> "print(" + i + ")").toArray(String[]::new));
        cell(200).scrollIntoViewIfNeeded();
        assertThat(printed(200)).hasText("199");
        run(200, "print('end')");
        assertThat(printed(200)).hasText("end");
    }
}
