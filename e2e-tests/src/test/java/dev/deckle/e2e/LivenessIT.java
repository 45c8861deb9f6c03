package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import org.junit.jupiter.api.Test;

/** Outputs follow the code, with no hidden state. */
class LivenessIT extends NotebookTest {
    @Test
    void outputsFollowEditsMovesAndDeletions() {
        openNotebook("x = 1", "x = x + 10", "print(x)");
        assertThat(printed(3)).hasText("11");

        run(1, "x = 2");
        assertThat(printed(3)).hasText("12");

        editor(3).click();
        press("Escape", "Alt+ArrowUp");
        assertThat(printed(2)).hasText("2");

        press("k", "d", "d");
        assertThat(cell(1).locator(".failure")).containsText("NameError");
        press("z");
        assertThat(printed(2)).hasText("2");
    }

    @Test
    void leavingAnEditedCellRunsIt() {
        openNotebook("x = 1", "print(x)");
        write(1, "x = 5");
        assertThat(cell(1)).hasAttribute("data-status", "edited");
        editor(2).click();
        assertThat(printed(2)).hasText("5");
    }

    @Test
    void anErrorIsMarkedAndItsReadersWaitForIt() {
        openNotebook("a = 1\nb = '😀' and a + missing", "print(b)", "print('apart')");
        assertThat(cell(1).locator(".error-range")).hasText("missing");
        assertThat(cell(1).locator(".failure")).containsText("NameError");
        assertThat(cell(2)).containsText("Waits for cell 1");
        assertThat(printed(3)).hasText("apart");
        assertAccessible();
        screenshot("notebook-error");

        button("cell 1").click();
        assertThat(cell(1)).isFocused();
        run(1, "b = 3");
        assertThat(printed(2)).hasText("3");
        assertThat(page.locator(".error-range")).hasCount(0);
    }

    @Test
    void aSliderRedrawsWhileItIsHeldAndSavesOnRelease() {
        String source = "mu = 0.0  #@param {type: 'slider', min: 0, max: 4, step: 1}";
        openNotebook(source, "print(mu)\ntfd.Normal(mu, 1.)");
        BoundingBox track = cell(1).getByRole(AriaRole.SLIDER).boundingBox();
        double y = track.y + track.height / 2;

        page.mouse().move(track.x + 5, y);
        page.mouse().down();
        page.mouse().move(track.x + track.width / 2, y);
        assertThat(printed(2)).hasText("2.0");
        page.mouse().move(track.x + track.width, y);
        assertThat(printed(2)).hasText("4.0");
        assertThat(picture(2, "distribution")).isVisible();
        assertThat(savedSources()).contains(source);

        page.mouse().up();
        assertThat(savedSources()).contains(source.replace("0.0", "4.0"));
    }

    @Test
    void everyKindOfControlWritesItsValueIntoTheCode() {
        openNotebook("""
                rate = 0.5  #@param {type: "number"}
                n = 2  #@param {type: "integer"}
                on = False  #@param {type: "boolean"}
                word = 'a'  #@param {type: "string"}
                side = 'left'  #@param ["left", "right"]
                print(rate, n, on, word, side)""");
        Locator controls = cell(1).locator(".controls");
        controls.getByLabel("rate").fill("3");
        controls.getByLabel("n", new Locator.GetByLabelOptions().setExact(true)).fill("7");
        controls.getByRole(AriaRole.CHECKBOX).check();
        controls.getByLabel("word").fill("say \"hi\" # \\");
        press("Enter");
        controls.getByLabel("side").selectOption("right");

        assertThat(printed(1)).hasText("3.0 7 True say \"hi\" # \\ right");
        assertThat(savedSources().get(0)).contains("n = 7  #@param");
        assertAccessible();
        screenshot("notebook-controls");
    }

    @Test
    void drawsHoldStillUntilTheSeedChanges() {
        openNotebook("print(tf.random.normal([3]).numpy())");
        String draws = printed(1).innerText();
        String seed = page.getByLabel("Seed").inputValue();

        button("Draw again").click();
        assertThat(printed(1)).not().hasText(draws);

        page.getByLabel("Seed").fill(seed);
        press("Enter");
        assertThat(printed(1)).hasText(draws);
    }

    @Test
    void aLongCellShowsProgressAndCanBeStopped() {
        openNotebook("print('quick')");
        run(1, "print('started')\nfor i in range(10**12):\n    pass");
        assertThat(cell(1).getByRole(AriaRole.PROGRESSBAR)).isVisible();
        assertThat(cell(1).locator(".running")).containsText("started");
        screenshot("notebook-running");

        button("Stop this cell").click();
        assertThat(cell(1)).containsText("Stopped");
        run(1, "print('again')");
        assertThat(printed(1)).hasText("again");
    }
}
