package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a newcomer meets: the start page and the examples. */
class StartIT extends NotebookTest {
    @Test
    void theStartPageWorksAtOnceAndKeepsACopyOnlyOnceEdited() {
        int stored = api("GET", "/notebooks", null).get("notebooks").size();
        page.navigate("/");
        assertThat(picture(1, "ragged")).isVisible();
        assertThat(picture(2, "distribution")).isVisible();
        assertThat(page.locator(".gallery li p:not(:empty)"))
                .hasCount((int) examples().count());
        assertAccessible();
        screenshot("start");

        cell(2).getByRole(AriaRole.SLIDER).first().press("ArrowRight");
        assertThat(editor(2)).containsText("spread = 1.05");
        assertThat(api("GET", "/notebooks", null).get("notebooks")).hasSize(stored);

        run(1, "rows = tf.ragged.constant([[70., 72.], [1., 2., 4.]])\nrows");
        assertThat(picture(1, "ragged")).containsText("72");
        page.getByText("Open it in full").click();
        awaitSaved();
        assertThat(picture(1, "ragged")).containsText("72");
    }

    static Stream<String> examples() {
        return Stream.of(Path.of("../frontend/src/gallery/examples").toFile().list())
                .map(file -> file.replace(".md", ""))
                .sorted();
    }

    @ParameterizedTest
    @MethodSource("examples")
    void everyCellOfAnExampleRuns(String name) {
        page.navigate("/examples/" + name);
        awaitRun();
        Locator codeCells = page.locator(".cell[data-type=code]");
        assertThat(codeCells.locator(".output")).hasCount(codeCells.count());
        assertThat(page.locator(".failure, .held-up, .katex-error").allInnerTexts())
                .isEmpty();
        assertThat(page.locator("[data-view]").first()).isVisible();
    }

    @Test
    void earthquakesGoFromAFileToAFittedDensity() {
        openNotebook("");
        button("Data files").click();
        panel().getByText("earthquakes.json").first().click();
        assertThat(picture(1, "structured")).isVisible();
        button("Close the panel").click();

        append(
                2,
                "quakes = earthquakes['features', :, 'properties']\ntypes = tf.strings.split(quakes[:, 'types'], ',')\nprint(types.row_splits[:4].numpy())\ntypes");
        assertThat(printed(2)).hasText("[ 0 7 14 21]");
        assertThat(picture(2, "ragged")).containsText("geoserve");
        assertThat(picture(2, "ragged")).containsText("row_splits");

        append(
                3,
                "batches = tf.data.Dataset.from_tensor_slices(quakes).batch(500)\nprint([b.shape[0] for b in batches])\nbatches");
        assertThat(printed(3)).hasText("[500, 500, 500, 207]");
        assertThat(picture(3, "batches")).isVisible();

        append(
                4,
                "fit = tfd.Normal(tf.reduce_mean(quakes[:, 'mag']), tf.math.reduce_std(quakes[:, 'mag']))\nprint(f'{float(fit.loc):.4f} {float(fit.scale):.4f}')\nfit");
        assertThat(printed(4)).hasText("1.5327 1.2605");
        assertThat(picture(4, "distribution")).containsText("Normal");
    }

    private void append(int number, String source) {
        button("Code").click();
        run(number, source);
    }
}
