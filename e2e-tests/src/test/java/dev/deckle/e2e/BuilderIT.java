package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class BuilderIT extends PictureTest {
    @BeforeEach
    void open() {
        page.navigate("/builder");
    }

    private Locator view(String kind) {
        return page.locator("[data-view=" + kind + "]");
    }

    private Locator listing() {
        return page.locator(".listing");
    }

    /** Sends what the curl command would, and gives the value that comes back. */
    private JsonNode curl() {
        button("curl").click();
        assertThat(listing()).containsText("curl ");
        Matcher command = Pattern.compile("/api/v1(\\S+).* -d '(.*)'", Pattern.DOTALL)
                .matcher(listing().textContent());
        assertThat(command.find()).isTrue();
        button("Python").click();
        return api("POST", command.group(1), JsonMapper.shared().readTree(command.group(2)))
                .get("value");
    }

    @Test
    void rowsThatAreNotDenseGoAlongToRagged() {
        button("Dense").click();
        page.locator("textarea").fill("[[1, 2], [3]]");
        assertThat(page.locator(".trouble-note")).containsText("choose Ragged");
        button("Ragged").click();
        assertThat(listing()).containsText("row_splits=[0, 2, 3]");
    }

    @Test
    void draggingASplitMovesEveryEncoding() {
        dragTo(field("row_splits[3]"), field("Value 6"));
        page.mouse().up();
        field("row_splits[3]").press("End");
        press("ArrowLeft");
        assertThat(field("row_splits")).hasValue("0, 3, 3, 7, 8");
        dragTo(field("row_splits[1]"), page.locator(".gap").nth(1));
        page.mouse().up();
        assertThat(field("row_lengths")).hasValue("1, 2, 4, 1");
        assertThat(field("value_rowids")).hasValue("0, 1, 1, 2, 2, 2, 2, 3");
        assertThat(view("ragged").locator(".mark.split")).hasText(new String[] {"0", "1", "3", "7", "8"});
        assertAccessible();
    }

    @Test
    void aBadEncodingIsExplainedInPlaceAndAGoodOneBecomesTheCode() {
        expectConsoleError("status of 422");
        field("row_splits").fill("0, 3, 2, 8");
        assertThat(field("row_splits"))
                .hasAccessibleDescription(Pattern.compile("row_splits\\[2] = 2 is less than row_splits\\[1] = 3"));
        assertThat(field("row_lengths")).hasValue("3, 0, 1, 4");
        assertAccessible();

        field("row_lengths").fill("6 2");
        assertThat(field("row_splits")).hasValue("0, 6, 8");
        assertThat(page.getByRole(AriaRole.ALERT)).hasCount(0);
        assertThat(listing()).containsText("row_lengths=[6, 2]");
        assertThat(curl().get("data").toString()).isEqualTo("[[7,2,8,1,6,3],[9,5]]");

        button("Add a level").click();
        assertThat(view("ragged")).containsText("(2, None, None)");
        assertThat(curl().get("data").toString()).isEqualTo("[[[7,2,8,1,6,3]],[[9,5]]]");
        button("Open in a notebook").click();
        awaitRun();
        assertThat(mark(picture(1, "ragged"), "rt[1, 0, 1]").first()).hasText("5");
    }

    @Test
    void denseTensorsAndRecordsArePastedAndGrown() {
        button("Dense").click();
        page.locator("textarea").fill("1\t2.5\n3\t4");
        button("Add a column").click();
        field("Value 5").fill("nan");
        assertThat(view("tensor")).containsText("float32(2, 3)");
        assertThat(mark(view("tensor"), "x[1, 2]")).hasText("NaN");
        assertThat(curl().get("data").toString()).isEqualTo("[[1.0,2.5,0.0],[3.0,4.0,\"NaN\"]]");
        assertAccessible();

        button("Structured").click();
        page.locator("textarea").fill("name,age\nAnn,31\nBo,7");
        button("Add a field").click();
        field("Name of field 2").fill("pets");
        field("pets of record 0").fill("[{kind: cat}]");
        assertThat(mark(view("structured"), "st[0, 'pets', 0, 'kind']").first()).hasText("cat");
        assertThat(curl().at("/fields/age/data").toString()).isEqualTo("[31,7]");
        assertAccessible();
    }
}
