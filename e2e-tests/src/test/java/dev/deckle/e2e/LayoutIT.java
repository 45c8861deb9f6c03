package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class LayoutIT extends NotebookTest {
    @Test
    void theChosenThemeOutlastsThePage() {
        page.navigate("/examples/none");
        assertAccessible();
        button("Switch between light and dark").click();
        page.reload();
        assertThat(page.locator("html")).hasCSS("color-scheme", "dark");
    }

    @Test
    void noPageIsWiderThanAPhone() {
        page.setViewportSize(360, 740);
        for (String path : List.of("/", "/builder", "/distributions", "/examples/tour")) {
            page.navigate(path);
            assertThat(page.locator("[data-view] .drawing").first()).isVisible();
            assertThat(page.locator("html")).hasJSProperty("scrollWidth", 360);
        }
    }

    @Test
    void theReadersPlaceOutlastsTheToolbarAndAReload() {
        openNotebook(IntStream.range(0, 40)
                .mapToObj(i -> "tf.ragged.range([2, %d])".formatted(i % 5))
                .toArray(String[]::new));
        cell(30).evaluate("cell => cell.scrollIntoView()");
        assertThat(picture(30, "ragged")).isInViewport();
        page.getByLabel("Title").focus();
        press("Tab", "Tab", "Tab");
        assertThat(cell(30)).isInViewport();
        page.reload();
        awaitRun();
        assertThat(picture(30, "ragged")).isInViewport();
    }

    /** A style that the policy refuses is an error in the console. */
    @Test
    void editorsAndFormulasAreStyledUnderAPolicyWithNoInlineStyles() {
        createNotebook("Styles", markdown("$\\vec x \\oops$\n\n| a |\n|--:|\n| 1 |"), "1");
        Assertions.assertThat(page.navigate("/notebooks/" + id).headerValue("Content-Security-Policy"))
                .doesNotContain("unsafe");
        assertThat(page.locator(".katex [style]").first()).isAttached();
        assertThat(page.locator(".cm-editor")).hasCSS("display", "flex");
        write(2, "a + 1");
        press("ControlOrMeta+a", "(");
        assertThat(editor(2)).hasText("(a + 1)");
    }
}
