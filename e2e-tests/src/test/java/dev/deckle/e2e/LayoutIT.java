package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import org.junit.jupiter.api.Test;

class LayoutIT extends BrowserTest {
    @Test
    void theChosenThemeOutlastsThePage() {
        page.navigate("/examples/none");
        assertAccessible();
        button("Switch between light and dark").click();
        page.reload();
        assertThat(page.locator("html")).hasCSS("color-scheme", "dark");
    }
}
