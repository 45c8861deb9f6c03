package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TensorPicturesIT extends PictureTest {
    private static final String RT = "rt = tf.ragged.constant([[3, 1, 4], [], [5, 9]])\nrt";

    @Test
    void aValueARowAndASplitLightTheirCounterparts() {
        openNotebook(RT);
        Locator picture = picture(1, "ragged");
        assertThat(picture.locator(".split")).hasText(new String[] {"0", "3", "3", "5"});

        mark(picture, "rt[2, 1]").first().hover();
        assertThat(lit(picture, "rt[2, 1]")).hasText(new String[] {"9", "9"});
        assertThat(lit(picture, "rt.value_rowids()[4]")).hasText("2");
        assertThat(lit(picture, "rt.row_lengths()[2]")).hasText("2");
        assertThat(readout(picture)).containsText("= 9 · flat_values[4]");

        mark(picture, "rt.row_lengths()[0]").hover();
        assertThat(picture.locator(".lit.value")).hasText(new String[] {"3", "1", "4", "3", "1", "4"});
        assertThat(picture.locator(".lit.split")).hasText(new String[] {"0", "3"});

        mark(picture, "rt.row_splits[2]").click();
        assertThat(picture.locator(".lit.encoding")).hasCount(2);
        assertThat(lit(picture, "rt.row_limits()[1]")).isVisible();
        assertThat(lit(picture, "rt.row_starts()[2]")).isVisible();
        control(picture, "Copy the expression").click();
        assertThat(picture.getByRole(AriaRole.STATUS)).hasText("Copied");
        assertThat(clipboard()).isEqualTo("rt.row_splits[2]");
        assertAccessible();

        control(picture, "Padded").click();
        assertThat(picture).containsText("44% wasted");
        assertThat(picture.locator(".mark.padding[data-code]")).hasCount(4);
        control(picture, "Sparse").click();
        mark(picture, "rt.to_sparse().indices[3]").first().hover();
        assertThat(readout(picture)).containsText("= [2, 0]");
        assertThat(lit(picture, "rt[2, 0]")).hasCount(2);
    }

    @Test
    void everyExpressionThatAPictureOffersGivesWhatItShows() {
        List<String> cells = List.of(
                "x = tf.ragged.constant([[[1, 2], []], [], [[3]]])",
                "x = RowPartition.from_row_lengths([2, 0, 1])",
                "x = StructuredTensor.from_pyval([{'a': [1], 'b': [{'c': [2, 3]}]}, {'a': [], 'b': [{'c': []}, {'c': [4]}]}])",
                "x = tf.data.Dataset.range(3).map(lambda n: {'k': tf.range(n + 1)}).padded_batch(2)");
        openNotebook(cells.stream().map(code -> code + "\nx").toArray(String[]::new));
        for (int i = 0; i < cells.size(); i++) {
            cell(i + 1).scrollIntoViewIfNeeded();
            Locator marks = cell(i + 1)
                    .locator(".mark:is(.value, .split, .padding)[data-code], .mark.encoding[data-code*='()']");
            assertThat(marks.first()).isVisible();
            List<?> codes = (List<?>) marks.evaluateAll("all => all.map((mark) => mark.dataset.code)");
            String code = codes.stream()
                    .map(each -> "str(int(" + each + "))")
                    .collect(Collectors.joining(", ", cells.get(i) + "\n[", "]"));
            assertThat(api("POST", "/eval", Map.of("code", code))
                            .get("value")
                            .valueStream()
                            .map(JsonNode::asString))
                    .containsExactlyElementsOf(marks.allTextContents());
        }
    }

    @Test
    void theKeyboardWalksAPictureAndCopies() {
        openNotebook("x = tf.constant([[[1., float('nan')], [-1e999, 4.]]] * 2)\nx");
        Locator picture = picture(1, "tensor");
        assertThat(picture.locator(".mark.odd")).hasText(new String[] {"NaN", "-inf", "NaN", "-inf"});
        Locator canvas = picture.getByRole(AriaRole.APPLICATION);
        assertThat(canvas).hasAttribute("aria-label", Pattern.compile("shape \\(2, 2, 2\\).*1.0, nan"));
        mark(picture, "x[0, 0, 0]").click();
        press("ArrowRight", "ArrowDown", "ArrowRight", "ArrowRight", "Enter");
        assertThat(picture.getByRole(AriaRole.STATUS)).hasText("Copied");
        assertThat(clipboard()).isEqualTo("x[1, 1, 0]");
        press("Escape");
        assertThat(picture.locator(".lit")).hasCount(0);
        assertAccessible();
    }

    @Test
    void recordsColumnsAndSchemaAreLinked() {
        openNotebook("""
                st = StructuredTensor.from_pyval([
                    {"name": "Ann", "pets": [{"kind": "cat", "age": 3}, {"kind": "dog", "age": 9}]},
                    {"name": "Bo", "pets": []}])
                st""");
        Locator picture = picture(1, "structured");
        assertThat(picture).containsText("int32 (2, None)");
        mark(picture, "st[0, 'pets', 1]").first().hover();
        assertThat(picture.locator(".lit.value")).hasText(new String[] {"dog", "9", "dog", "9"});
        mark(picture, "st.field_value('name')").last().hover();
        assertThat(picture.locator(".lit.value")).hasText(new String[] {"Ann", "Bo", "Ann", "Bo"});
        assertThat(readout(picture)).containsText("TensorSpec(shape=(2,), dtype=tf.string");
        picture.locator(".mark").getByText("row_splits, shared by 2 fields").hover();
        assertThat(picture.locator(".lit.field")).hasText(new String[] {"kind", "age", "kind", "age"});
        assertAccessible();
    }

    @Test
    void elementsFlowIntoBatches() {
        openNotebook(
                "words = tf.data.Dataset.range(1, 4).map(tf.range)\nds = words.padded_batch(2)\nds",
                "words.ragged_batch(2)");
        Locator padded = picture(1, "batches");
        assertThat(padded).containsText("batch 0 · (2, 2) · 25% padding");
        assertThat(padded).containsText("TensorSpec int64 (None,)→TensorSpec int64 (None, None)");
        assertThat(padded.locator(".mark.padding")).hasCount(1);
        mark(padded, "next(iter(ds))[1, 1]").first().hover();
        assertThat(lit(padded, "next(iter(ds))[1, 1]")).hasCount(2);
        assertThat(padded.locator(".lit.flow")).hasCount(1);
        assertThat(picture(2, "batches")).containsText("RaggedTensorSpec int64 (None, None)");
        assertAccessible();
    }

    @Test
    void anOutputLightsItsInputsAndAMisfitIsMarked() {
        openNotebook(RT, "tf.reduce_sum(rt, axis=0)", "other = rt[:, :2]\nrt + other");
        Locator sum = picture(2, "tensor");
        mark(sum, "tf.reduce_sum(rt, axis=0)[1]").hover();
        assertThat(sum.locator(".lit.value")).hasText(new String[] {"1", "9", "10"});
        mark(sum, "rt[0, 2]").hover();
        assertThat(lit(sum, "tf.reduce_sum(rt, axis=0)[2]")).isVisible();

        Locator failed = picture(3, "ragged");
        assertThat(failed.locator(".alarm")).hasText(new String[] {"row 0 has 3 values", "row 0 has 2 values"});
        assertThat(failed.locator(".misfit[data-code='other[0]']")).isVisible();
        assertAccessible();
    }

    @Test
    void aMillionRowsAreSummarisedAndFetchedOnScroll() {
        openNotebook("big = tf.ragged.range(tf.range(1000000) % 4)\nbig");
        Locator picture = picture(1, "ragged");
        assertThat(picture).containsText("0 to 3 · mean 1.5");
        mark(picture, "big[3, 0]").first().hover();
        page.mouse().wheel(0, 600);
        assertThat(mark(picture, "big[43, 2]").first()).isVisible();
        field("First index of axis 0").fill("999988");
        assertThat(mark(picture, "big.row_splits[1000000]")).hasText("1500000");
        mark(picture, "big[999989, 0]").first().click();
        press("ArrowUp", "ArrowUp");
        assertThat(field("First index of axis 0")).hasValue("999987");
        assertAccessible();
    }

    @Test
    void aPictureDownloadsWhole() throws IOException {
        openNotebook("tf.ragged.constant([['<a> & b'] * 30, []])");
        String svg = downloadText("Download the picture", "SVG");
        assertThat(svg)
                .contains("&lt;a&gt; &amp; b", "value_rowids", "fill=\"rgb(230,159,0)\"")
                .doesNotContain("var(", "color(");
        BufferedImage png =
                ImageIO.read(download("Download the picture", "PNG").path().toFile());
        assertThat(png.getWidth()).as("wider than the page, which scrolls it").isGreaterThan(4000);
        assertThat(png.getRGB(0, 0, png.getWidth(), png.getHeight(), null, 0, png.getWidth()))
                .contains(0xffe69f00);
    }
}
