package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import org.junit.jupiter.api.Test;

class ChartPicturesIT extends PictureTest {
    @Test
    void aDensityIsReadAndAnIntervalIsMeasured() {
        openNotebook("d = tfd.Normal(0., 1.)\nd");
        Locator picture = picture(1, "distribution");
        tick(picture, "0").hover();
        assertThat(readout(picture)).containsText("d.prob(0)density 0.399 · P(X ≤ 0) = 0.5");

        dragTo(tick(picture, "-2"), tick(picture, "2"));
        page.mouse().up();
        assertThat(picture.locator("output")).hasText("= 0.9545");
        dragTo(picture.locator("[data-handle='0'] circle"), tick(picture, "0"));
        page.mouse().up();
        assertThat(picture.locator("output")).hasText("= 0.4772");

        field("Upper end of the interval").fill("9");
        field("Lower end of the interval").fill("6.5");
        press("Enter");
        assertThat(picture.locator("output")).hasText("= 4.016e-11");

        control(picture, "Quantile").click();
        picture.getByRole(AriaRole.APPLICATION).focus();
        press("ArrowRight", "ArrowRight");
        assertThat(readout(picture)).containsText("d.quantile(0.52)at 0.52: 0.0502");
        assertAccessible();
    }

    @Test
    void aBatchIsOverlaidOrApartWithItsAxesAndItsData() {
        openNotebook(
                "d = tfd.Poisson([1., 4., 9.])\nd",
                "tfd.Normal(2., 1.), [1.5, 2., 2.5, 3.]",
                "d, tf.ragged.constant([[1.], [3., 5.], []])");
        Locator picture = picture(1, "distribution");
        assertThat(picture.locator(".chart")).hasCount(1);
        assertThat(picture.locator("[data-curve]")).hasCount(3);
        control(picture, "Apart").click();
        assertThat(picture.locator(".chart-title")).hasText(new String[] {"[0] rate=1", "[1] rate=4", "[2] rate=9"});
        tick(picture, "0").first().hover();
        assertThat(picture.locator(".probe")).hasCount(3);
        mark(picture, "d.batch_shape").first().hover();
        assertThat(lit(picture, "d.batch_shape")).hasText(new String[] {"3", "3"});
        assertThat(picture(2, "distribution")).containsText("your 4 values");
        assertThat(picture(3, "distribution").locator(".chart")).hasCount(3);
        assertAccessible();
    }

    @Test
    void aLegendStandsWhereItIsAskedTo() {
        openNotebook("""
                import matplotlib.pyplot as plt
                for i in range(30):
                    plt.plot([0, i], "s-", label=i)
                plt.legend(loc="lower right")""");
        var axes = picture(1, "plot").locator(".baseline").boundingBox();
        var legend = picture(1, "plot").locator(".inset-legend").boundingBox();
        assertThat(axes.x + axes.width - legend.x - legend.width).isBetween(0.0, 20.0);
        assertThat(axes.y + axes.height - legend.y - legend.height).isBetween(0.0, 20.0);
        assertThat(legend.y).isGreaterThan(axes.y);
        screenshot("inset-legend");
    }

    @Test
    void anImageIsReadByItsPixels() {
        openNotebook("""
                import matplotlib.pyplot as plt
                plt.imshow([[1, 2], [3, 4]])
                plt.colorbar(label="mm")""");
        Locator picture = picture(1, "plot");
        picture.getByRole(AriaRole.APPLICATION).first().focus();
        press("ArrowRight", "ArrowDown", "ArrowRight");
        assertThat(readout(picture)).hasText("[1, 1]: 4");
        assertThat(picture).containsText("mm");
        assertAccessible();
    }

    @Test
    void pltDrawsEachKindOfSeries() {
        openNotebook("""
                import matplotlib.pyplot as plt
                plt.bar(["ash", "elm"], [4, 2], label="<b>trees</b>")
                plt.fill_between([0, 1], [1, 1])
                plt.scatter([0.5], [5])
                plt.axvline(0.5)
                plt.ylabel("count")
                plt.legend()""");
        Locator picture = picture(1, "plot");
        assertThat(picture.locator("[data-series]")).hasCount(4);
        assertThat(picture).containsText("<b>trees</b>");
        picture.getByRole(AriaRole.APPLICATION).focus();
        press("ArrowRight", "ArrowRight");
        assertThat(readout(picture)).hasText("<b>trees</b>: x = elm · count = 2");
        assertAccessible();
    }
}
