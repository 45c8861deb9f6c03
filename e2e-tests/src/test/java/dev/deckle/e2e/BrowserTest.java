package dev.deckle.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.RequestOptions;
import com.microsoft.playwright.options.ScreenshotAnimations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Gives each test a fresh browser profile on the shared server, and fails it if a page logs an error. */
abstract class BrowserTest {
    private static final Path AXE = Path.of("../frontend/node_modules/axe-core/axe.min.js");
    private static final int PATIENCE_MS = Integer.getInteger("deckle.patience-ms", 20_000);

    private final List<String> errors = new ArrayList<>();
    private final List<BrowserContext> profiles = new ArrayList<>();
    private final List<String> expectedErrors = new ArrayList<>();

    BrowserContext context;
    Page page;

    /** Where paths such as "/builder" lead. */
    String serverUrl() {
        return Server.sharedUrl();
    }

    @BeforeEach
    void openBrowser() {
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MS);
        page = anotherBrowser();
        context = page.context();
    }

    /** A page in a profile of its own, for another person. */
    Page anotherBrowser() {
        BrowserContext profile = Chromium.shared()
                .newContext(new Browser.NewContextOptions()
                        .setBaseURL(serverUrl())
                        .setViewportSize(1280, 860)
                        .setPermissions(List.of("clipboard-read", "clipboard-write")));
        profile.setDefaultTimeout(PATIENCE_MS);
        profile.onWebError(error -> errors.add(error.error()));
        profile.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                errors.add(message.text() + " at " + message.location());
            }
        });
        profiles.add(profile);
        return profile.newPage();
    }

    @AfterEach
    void closeBrowser(TestInfo test) {
        try {
            if (!page.isClosed()) {
                screenshot("last/" + test.getTestMethod().orElseThrow().getName());
            }
        } finally {
            profiles.forEach(BrowserContext::close);
        }
        errors.removeIf(error -> expectedErrors.stream().anyMatch(error::contains));
        assertThat(errors).as("errors in the browser's console").isEmpty();
    }

    /** Lets console errors that hold this text pass. The browser logs every refused request, as "status of 422". */
    void expectConsoleError(String text) {
        expectedErrors.add(text);
    }

    Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    /** Calls a route under /api/v1 that must succeed, with {@code body} as JSON unless it is null. */
    JsonNode api(String method, String path, Object body) {
        RequestOptions request = RequestOptions.create().setMethod(method);
        if (body != null) {
            request.setHeader("Content-Type", "application/json")
                    .setData(JsonMapper.shared().writeValueAsBytes(body));
        }
        APIResponse response = context.request().fetch("/api/v1" + path, request);
        assertThat(response.ok()).as("%s %s: %s", method, path, response.text()).isTrue();
        return JsonMapper.shared().readTree(response.text());
    }

    /** Holds the page as it stands to all of axe-core's rules, in light and in dark. */
    void assertAccessible() {
        try {
            page.evaluate(Files.readString(AXE));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (ColorScheme scheme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
            Object violations = page.evaluate("""
                    async () => (await axe.run({ resultTypes: ["violations"], preload: false })).violations.flatMap(
                        ({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`))""");
            assertThat((List<?>) violations)
                    .as("axe-core's violations in %s", scheme)
                    .isEmpty();
        }
    }

    /** Saves what the window shows as target/screenshots/NAME.png. */
    void screenshot(String name) {
        page.screenshot(new Page.ScreenshotOptions()
                .setAnimations(ScreenshotAnimations.DISABLED)
                .setPath(Path.of("target/screenshots", name + ".png")));
    }
}
