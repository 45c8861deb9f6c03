package dev.deckle.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import org.junit.jupiter.api.Test;

class VectorPicturesIT extends PictureTest {
    @Test
    void vectorFamiliesHaveContoursTrianglesAndMarginals() {
        openNotebook(
                "tfd.MultivariateNormalDiag([0., 0.], [1., 2.])",
                "tfd.Multinomial(2., probs=[0.5, 0.25, 0.25])",
                "tfd.Dirichlet([1., 2., 3., 4.])",
                "tfd.MixtureSameFamily(tfd.Categorical(probs=[0.3, 0.7]), tfd.Normal([-2., 2.], 1.))");
        assertThat(picture(1, "distribution").locator(".contour")).hasCount(5);
        Locator triangle = picture(2, "distribution");
        triangle.getByText("class 0").hover();
        assertThat(readout(triangle)).hasText("P([2, 0, 0]) = 0.25");
        cell(3).scrollIntoViewIfNeeded();
        assertThat(picture(3, "distribution").locator(".chart-title"))
                .hasText(new String[] {"x[0]", "x[1]", "x[2]", "x[3]"});
        cell(4).scrollIntoViewIfNeeded();
        assertThat(picture(4, "distribution").locator("[data-component]")).hasCount(2);
        assertAccessible();
    }
}
