package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.util.UUID;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class NotebookListIT extends NotebookTest {
    @Test
    void notebooksAreRenamedDuplicatedTrashedAndRestored() {
        String tag = UUID.randomUUID().toString().substring(0, 8);
        createNotebook("Draft " + tag, "x = 1");
        page.navigate("/notebooks");
        page.getByLabel("Find a notebook").fill(tag);
        Locator titles = page.locator("a.shelf-title");

        button("Rename Draft " + tag).click();
        page.keyboard().type("<b>Rain</b> " + tag + "\n");
        String title = "<b>Rain</b> " + tag;
        assertThat(titles).hasText(title);

        button("Duplicate " + title).click();
        assertThat(titles).hasCount(2);
        assertAccessible();
        screenshot("list");

        button("Move " + title + " to the trash").click();
        assertThat(titles).hasCount(1);
        button("Undo").click();
        assertThat(titles).hasCount(2);

        button("Move " + title + " to the trash").click();
        page.getByText(Pattern.compile("^Trash")).click();
        button("Restore " + title).click();
        assertThat(titles).hasCount(0);
    }

    @Test
    void aNotebookIsRenamedAndTrashedFromItsOwnPage() {
        openNotebook("x = 1");
        page.getByLabel("Title").fill("Rainfall");
        press("Enter");
        choose("More for this notebook", "Move to the trash");
        assertThat(page.getByRole(AriaRole.ALERT)).containsText("in the trash");

        page.reload();
        button("Restore").click();
        assertThat(page.getByRole(AriaRole.ALERT)).isHidden();
        assertThat(page).hasTitle("Rainfall · Deckle");
    }

    @Test
    void aNotebookThatDoesNotExistSaysSo() {
        expectConsoleError("status of 404");
        page.navigate("/notebooks/nothing");
        assertThat(page.getByRole(AriaRole.HEADING)).hasText("This notebook did not open");
        page.navigate("/no/such/page");
        assertThat(page.getByRole(AriaRole.HEADING)).hasText("No such page");
    }
}
