package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ExplorerIT extends PictureTest {
    private Locator view() {
        return page.locator("[data-view=distribution]");
    }

    private Locator row(int table, int member) {
        return page.locator(".figures")
                .nth(table)
                .locator("tbody tr")
                .nth(member)
                .locator("td");
    }

    @Test
    void theAxesHoldStillWhileASliderIsDragged() {
        page.navigate("/distributions");
        assertThat(page.locator(".formula .katex").first()).isVisible();
        assertThat(tick(view(), "0")).isVisible();
        String ticks = view().locator(".axes").innerHTML();
        Locator slider = page.locator(".knob [type=range]").first();
        dragTo(slider, page.locator(".readout"));
        assertThat(row(0, 0).first()).not().hasText("0");
        assertThat(page.locator(".explorer-result")).hasAttribute("aria-busy", "false");
        assertThat(view().locator(".axes").innerHTML()).isEqualTo(ticks);
        page.mouse().up();
        assertThat(tick(view(), "6")).isVisible();
        assertAccessible();
    }

    @Test
    void curvesAreComparedAndTheAddressKeepsThem() {
        page.navigate("/distributions?d=Normal(0,1)");
        button("Compare with another").click();
        field("Value of loc").last().fill("2");
        assertThat(row(1, 0)).hasText(new String[] {"0", "2"});
        button("CDF").click();
        assertThat(page).hasURL(Pattern.compile("d=Normal\\(0,1\\)&d=Normal\\(2,1\\)&show=cdf$"));

        page.reload();
        assertThat(view().locator("[data-curve]")).hasCount(2);
        assertThat(button("CDF")).hasAttribute("aria-pressed", "true");
        assertAccessible();
        button("Open in a notebook").click();
        awaitRun();
        assertThat(picture(1, "distribution")).containsText("Normal(loc=2, scale=1)");
    }

    @Test
    void parametersAreSolvedFromQuantilesAndFaultsAreExplained() {
        expectConsoleError("status of 422");
        page.navigate("/distributions?d=LogNormal");
        page.getByText("Solve from two quantiles").click();
        field("First value").fill("-1");
        field("Second value").fill("100");
        press("Enter");
        assertThat(page.getByRole(AriaRole.ALERT)).containsText("No LogNormal was found");
        field("First value").fill("1");
        press("Enter");
        assertThat(field("Value of loc")).hasValue("2.30259");
        assertThat(row(0, 0).nth(3)).hasText("10");

        field("Value of scale").fill("-1");
        assertThat(page.getByRole(AriaRole.ALERT)).containsText("scale");
        assertThat(view()).isVisible();
    }

    @Test
    void everyFamilyIsDrawnAndSurvivesItsSliders() {
        page.navigate("/distributions");
        assertThat(view()).isVisible();
        for (String family : page.locator(".member option").allTextContents()) {
            field("Family of a").selectOption(family);
            assertThat(page.locator(".definition h2")).hasText(family);
            page.locator(".knob [type=range]").first().press("ArrowRight");
            assertThat(page.locator(".explorer-result")).hasAttribute("aria-busy", "false");
            assertThat(view().locator(".chart").first()).isVisible();
            assertThat(page.locator("[role=alert], .katex-error")).hasCount(0);
        }
    }
}
