package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import java.util.List;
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
