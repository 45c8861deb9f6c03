package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Times the page on the built jar: {@code mvn -pl e2e-tests verify -Dit.test=NotebookBenchmark}. */
class NotebookBenchmark extends NotebookTest {
    private static final int OPENINGS = 7;
    private static final int SLIDER_STEPS = 200;

    /** From the start of navigation until the first picture is painted, and until every cell has its result too. */
    @Test
    void openingTwoHundredCells() {
        page.addInitScript("""
                const painted = (selector) => new Promise((resolve) => {
                    const look = () => document.querySelector(selector)
                        ? setTimeout(() => resolve(performance.now()))
                        : requestAnimationFrame(look);
                    look();
                });
                window.readable = painted("[data-view]");
                window.opened = painted(".cells[aria-busy=false] [data-view]");""");
        List<Double> firstScreen = new ArrayList<>();
        List<Double> millis = new ArrayList<>();
        for (int opening = 0; opening < OPENINGS; opening++) {
            // A new notebook each time, so that no kernel has it.
            createNotebook(
                    "Long",
                    IntStream.range(0, 200).mapToObj(NotebookBenchmark::source).toArray(String[]::new));
            page.navigate("/notebooks/" + id);
            firstScreen.add(((Number) page.evaluate("window.readable")).doubleValue());
            millis.add(((Number) page.evaluate("window.opened")).doubleValue());
            assertThat(page.locator(".cell[data-status=ok]")).hasCount(160);
            page.navigate("about:blank");
        }
        report("The first screen of 200 cells", firstScreen);
        report("Opening 200 cells", millis);
    }

    private static String source(int index) {
        int group = index / 5;
        return switch (index % 5) {
            case 0 -> markdown("## Part " + group + "\n\nRows, their *means*, and a density.");
            case 1 -> "rows = tf.ragged.range([3., 1., %d., 2.])\nrows".formatted(2 + group % 7);
            case 2 -> "means = tf.reduce_mean(rows, axis=1)\nmeans";
            case 3 -> "print(means.numpy())";
            default -> "tfd.Normal(means[2], 1.)";
        };
    }

    /** From the slider's input event until the frame with the new curve is painted. */
    @Test
    void draggingASliderOverADensity() {
        openNotebook("k = 2.0  #@param {type: 'slider', min: 2, max: 6, step: 0.01}\ntfd.Gamma(k, 1.)");
        assertThat(picture(1, "distribution")).isVisible();
        List<?> millis = (List<?>) page.evaluate("""
                async (steps) => {
                    const slider = document.querySelector(".controls [type=range]");
                    const curves = () => [...document.querySelectorAll("[data-curve] path, path[data-curve]")].map((path) => path.getAttribute("d")).join();
                    const millis = [];
                    while (millis.length < steps) {
                        const [before, start] = [curves(), performance.now()];
                        slider.stepUp();
                        slider.dispatchEvent(new Event("input"));
                        do await new Promise(requestAnimationFrame); while (curves() === before);
                        await new Promise((painted) => setTimeout(painted));
                        millis.push(performance.now() - start);
                    }
                    return millis;
                }""", SLIDER_STEPS);
        report(
                "A slider's step",
                millis.stream().map(time -> ((Number) time).doubleValue()).toList());
    }

    private static void report(String what, List<Double> millis) {
        List<Double> sorted = millis.stream().sorted().toList();
        System.out.printf(
                "%s: first %.0f ms, median %.0f ms, 95th percentile %.0f ms, of %d%n",
                what,
                millis.get(0),
                sorted.get(sorted.size() / 2),
                sorted.get(sorted.size() * 95 / 100),
                sorted.size());
    }
}
