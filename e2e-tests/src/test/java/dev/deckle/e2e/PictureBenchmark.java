package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Response;
import java.util.Arrays;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/**
 * Prints how long large values take to draw, from the key that runs the cell to the frame that shows its picture, and
 * how much is sent. The value itself is made in an earlier cell. No ordinary test run includes this class.
 */
class PictureBenchmark extends PictureTest {
    private static final int RUNS = 9;

    private static final String STOPWATCH = """
            (name) => {
                window.drawn = new Promise((resolve) => {
                    let start;
                    addEventListener("keydown", (event) => { start = event.timeStamp; }, { capture: true });
                    new MutationObserver((_, observer) => {
                        const mark = document.querySelector(`.mark[data-code*="${name}"]`);
                        if (!mark) return;
                        observer.disconnect();
                        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
                    }).observe(document.body, { subtree: true, attributes: true, childList: true });
                });
            }""";

    @Test
    void aMillionRows() {
        String lengths = """
                n = tf.random.uniform([1000000], 0, 20, tf.int32)
                rows = tf.RaggedTensor.from_row_lengths(tf.random.normal([tf.reduce_sum(n)]), n)
                """;
        measure("ragged, 1M rows of 0 to 19 floats", lengths + "value = rows");
        measure("dense, 1M by 10 floats", "value = tf.random.normal([1000000, 10])");
        measure("1M records", lengths + "value = StructuredTensor.from_fields({'n': n, 'rows': rows}, [1000000])");
        measure("1M rows in batches of 32", lengths + "value = tf.data.Dataset.from_tensor_slices(rows).batch(32)");
    }

    private void measure(String title, String setup) {
        openNotebook(setup, "");
        double[] millis = new double[RUNS];
        int bytes = 0;
        for (int run = 0; run < RUNS; run++) {
            String name = "value_" + run;
            write(2, name + " = value\n" + name);
            page.evaluate(STOPWATCH, name);
            Response stream = page.waitForResponse("**/stream", () -> press("Control+Enter"));
            millis[run] = ((Number) page.evaluate("window.drawn")).doubleValue();
            bytes = Math.max(bytes, stream.request().sizes().responseBodySize);
            assertThat(cell(2).locator("[data-view]")).isVisible();
        }
        double first = millis[0];
        Arrays.sort(millis);
        System.out.printf(
                Locale.ROOT,
                "%-36s first %4.0f ms, median %4.0f ms, %5.1f KB%n",
                title,
                first,
                millis[RUNS / 2],
                bytes / 1000.0);
    }
}
