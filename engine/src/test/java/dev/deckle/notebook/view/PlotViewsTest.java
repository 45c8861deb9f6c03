package dev.deckle.notebook.view;

import static dev.deckle.notebook.view.Drawn.nested;
import static dev.deckle.notebook.view.Drawn.numbers;
import static dev.deckle.notebook.view.Drawn.view;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.deckle.runtime.DeckleException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class PlotViewsTest {
    private static JsonNode plot(String code) {
        return view("import matplotlib.pyplot as plt\n" + code);
    }

    @Test
    void subplotsKeepTheirOrderAndPltDrawsOnTheLast() {
        JsonNode view = plot("""
                fig, axes = plt.subplots(2, 2)
                axes[1, 0].plot([3])
                axes.flat[0].plot([1], label='first')
                axes[0][0].set_title('top')
                plt.plot([4])""");
        assertThat(view.findValues("columns"))
                .map(columns -> columns.get("y").toString())
                .containsExactly("[1.0]", "[3.0]", "[4.0]");
        assertThat(view.findValues("layout"))
                .map(layout -> layout.get("title").asString())
                .containsExactly("top", "", "");
    }

    @Test
    void subplotGoesBackToAPlaceUntilTheFigureEnds() {
        JsonNode view = plot("""
                for place in (121, 122):
                    plt.subplot(place)
                    plt.plot([place])
                plt.subplot(1, 2, 1).plot([1])
                plt.show()
                plt.subplot(121).plot([2])""");

        assertThat(view.findValues("series")).map(JsonNode::size).containsExactly(2, 1, 1);
    }

    @Test
    void sharedAxesHaveOneScaleAndLabelsOfTheirOwn() {
        JsonNode view = plot("""
                fig, axes = plt.subplots(2, 2, sharex=True, sharey='row')
                for i, ax in enumerate(axes.flat):
                    ax.plot([i, i + 1], [10 * i, 10 * i + 1])
                axes[1, 0].set_ylim(0, 50)
                axes[0, 0].set_xlabel('first')""");

        assertThat(List.of(0, 1, 2, 3))
                .map(i -> view.at("/parts/" + i + "/view"))
                .map(figure -> "%s %s %s %s"
                        .formatted(
                                figure.at("/x/label"),
                                figure.at("/x/span"),
                                figure.at("/y/span"),
                                figure.at("/y/limits/1")))
                .containsExactly(
                        "\"first\" [0.0,4.0] [0.0,11.0] \"NaN\"",
                        "\"\" [0.0,4.0] [0.0,11.0] \"NaN\"",
                        "\"\" [0.0,4.0] [20.0,31.0] 50.0",
                        "\"\" [0.0,4.0] [20.0,31.0] 50.0");
    }

    @Test
    void aHistogramAccumulatesFromEitherSide() {
        JsonNode view =
                plot("for way in (True, -1):\n    plt.hist([1, 2, 2, 3], bins=3, cumulative=way, density=True)");

        assertThat(view.findValues("columns"))
                .map(columns -> columns.get("y").toString())
                .containsExactly("[0.25,0.75,1.0]", "[1.0,0.75,0.25]");
    }

    @Test
    void markersEdgesAndTheLegendsPlaceAreKept() {
        JsonNode view = plot(
                "plt.plot([1], 'x')\nplt.scatter([1], [2], marker='^')\nplt.hist([1], edgecolor='r')\nplt.legend(loc=2)");
        assertThat(view.findValuesAsString("marker")).containsExactly("x", "^", "");
        assertThat(view.findValuesAsString("edge")).containsExactly("", "", "C3");
        assertThat(view.at("/layout/legend").asString()).isEqualTo("upper left");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "plt.legend(loc='top')|upper right",
                "plt.legend(loc=(0, 1))|not built",
                "plt.plot([1], marker='$a$')|not built",
                "plt.title('a', url='b')|not built"
            })
    void aLookThatCannotBeDrawnIsRefused(String code, String reason) {
        assertThatThrownBy(() -> plot(code)).hasMessageContaining(reason);
    }

    @Test
    void theCurrentAxesAreThoseThatPltHasDrawnOn() {
        JsonNode view = plot("""
                plt.figure(figsize=(4, 4))
                plt.semilogy([1, 10])
                ax = plt.gca()
                assert ax is plt.gcf().gca()
                ax.plot([2, 20])
                ax.set(title='Rain', xlim=(0, 5))""");
        assertThat(view.get("series")).hasSize(2);
        assertThat(view.at("/layout/title").asString()).isEqualTo("Rain");
        assertThat(view.at("/x/limits").toString()).isEqualTo("[0.0,5.0]");
        assertThat(view.at("/y/log").asBoolean()).isTrue();
    }

    @Test
    void tickLabelsGoToTheTicksOrCategoriesThatAnAxisHas() {
        JsonNode view = plot("""
                plt.barh(['a', 'b'], [1, 2], left=3)
                plt.gca().set_yticklabels(['ash', 'elm'])
                plt.xticks([3, 5], rotation=45)
                plt.gca().set_xticklabels(['few', 'many'])""");
        assertThat(view.at("/x/ticks").findValuesAsString("text")).containsExactly("few", "many");
        assertThat(view.at("/x/slanted").asBoolean()).isTrue();
        assertThat(view.at("/y/ticks").findValuesAsString("at")).containsExactly("0.0", "1.0");
        assertThat(numbers(view.at("/series/0/columns/x"))).containsExactly(4, 5);
        assertThat(numbers(view.at("/series/0/columns/y2"))).containsExactly(0.4, 1.4);
    }

    @Test
    void anErrorIsOneSizeOrTwoRowsOfThem() {
        JsonNode columns =
                plot("plt.errorbar([1, 2], [5, 7], [[1, 2], [3, 4]], 0.5)").at("/series/0/columns");
        assertThat(List.of("yLow", "yHigh", "xLow", "xHigh"))
                .map(name -> columns.get(name).toString())
                .containsExactly("[4.0,5.0]", "[8.0,11.0]", "[0.5,1.5]", "[1.5,2.5]");
        assertThat(plot("plt.vlines([1, 2], 0, [3, 4])")
                        .at("/series/0/columns/y")
                        .toString())
                .isEqualTo("[0.0,3.0,\"NaN\",0.0,4.0,\"NaN\"]");
    }

    @Test
    void anImageHasItsFirstRowOnTopAndGapsPastRaggedRows() {
        JsonNode view = plot("plt.imshow(tf.ragged.constant([[1, 2], [5]]))\nplt.colorbar(label='mm')");
        assertThat(view.at("/image/values").toString()).isEqualTo("[1.0,2.0,5.0,\"NaN\"]");
        assertThat(numbers(view.at("/image/range"))).containsExactly(1, 5);
        assertThat(numbers(view.at("/y/limits"))).containsExactly(1.5, -0.5);
        assertThat(view.at("/layout/colourBar").asString()).isEqualTo("mm");
        assertThat(numbers(plot("plt.imshow([[1], [2]], origin='lower', extent=(0, 1, 10, 20))")
                        .at("/image/extent")))
                .containsExactly(0, 1, 10, 20);
        assertThat(numbers(plot("plt.imshow([[[255, 0, 51]]])").at("/image/values")))
                .containsExactly(1, 0, 0.2);
    }

    @Test
    void aLargeImageIsTheMeansOfItsBlocks() {
        JsonNode image = plot("plt.imshow(np.ones((400, 1)) * np.arange(400))").get("image");
        assertThat(numbers(image.get("shape"))).containsExactly(200, 200, 1);
        assertThat(numbers(image.get("values"))).startsWith(0.5, 2.5).endsWith(398.5);
    }

    @Test
    void oneCallDrawsEachGroupColumnOrRow() {
        JsonNode series =
                plot("plt.plot([1, 2], [3, 4], 'ro', [5, 6])\nplt.plot(tf.ragged.constant([[7], [8, 9]]), ls='dashed')")
                        .get("series");
        assertThat(series.findValues("y"))
                .map(JsonNode::toString)
                .containsExactly("[3.0,4.0]", "[5.0,6.0]", "[7.0]", "[8.0,9.0]");
        assertThat(series.findValuesAsString("dash")).containsExactly("", "-", "--", "--");
        assertThat(plot("plt.plot([[1, 2], [3, 4]])").get("series").findValues("y"))
                .map(JsonNode::toString)
                .containsExactly("[1.0,3.0]", "[2.0,4.0]");
    }

    @Test
    void aHistogramHasNumPysBinsAndIsNotShownTwice() {
        JsonNode view = plot("plt.hist([0, 1, 1, 2, 4, float('nan')], bins=4)");
        assertThat(numbers(view.at("/series/0/columns/y"))).containsExactly(1, 2, 1, 1);
        assertThat(numbers(plot("plt.hist([0, 1, 2, 3], bins=[0, 1, 4], density=True)")
                        .at("/series/0/columns/y")))
                .containsExactly(0.25, 0.25);
        assertThat(nested(plot("n, edges, _ = plt.hist([0, 4], 2)\nedges").at("/parts/1/view/tensor")))
                .isEqualTo("[0.0, 2.0, 4.0]");
    }

    @Test
    void showEndsAFigureAndAFailureKeepsIt() {
        JsonNode view =
                plot("plt.bar(['a', 'b'], [1, 2])\nplt.show()\nplt.step([1, 2], [2, 1])\nplt.xlim(right=9)\n1 / 0");
        assertThat(view.at("/parts/0/view/x/categories").toString()).isEqualTo("[\"a\",\"b\"]");
        assertThat(view.at("/parts/1/view/x/limits").toString()).isEqualTo("[\"NaN\",9.0]");
    }

    @Test
    void thinningKeepsOutliersAndCloseValues() {
        String spike = "y = tf.where(tf.range(200000) == 123457, 99., tf.random.uniform([200000]))\n";
        assertThat(numbers(plot(spike + "plt.plot(y)").at("/series/0/columns/y")))
                .contains(99)
                .hasSizeLessThan(3100);
        assertThat(numbers(plot(spike + "plt.scatter(tf.random.uniform([200000]), y)")
                        .at("/series/0/columns/y")))
                .contains(99)
                .hasSizeLessThan(3100);
        assertThat(numbers(plot("plt.plot([1517966773840, 1517966773841])").at("/series/0/columns/y")))
                .containsExactly(new double[] {1517966773840.0, 1517966773841.0}, within(0.01));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "plt.plot([1, 2], [1, 2, 3]) | x has 2 values but y has 3",
                "plt.plot([1], 'r?')         | is not a format",
                "plt.plot([1], color='url(x)') | is not a colour",
                "plt.plot(tf.zeros([1, 1, 1])) | one or two dimensions",
                "plt.hist([1], bins=[2, 1])  | edges must increase",
                "plt.hist([1], bins=10**9)   | from 1 to 10000",
                "plt.imshow([1, 2])          | rows by columns",
                "plt.imshow([[1]], vmin=2, vmax=1) | in that order",
                "plt.imshow([[1]], 'flag')   | viridis",
                "plt.colorbar()              | first call imshow",
                "plt.errorbar([1], [1], -1)  | yerr has a negative value",
                "plt.xticks([1], ['a', 'b']) | 2 labels for 1 ticks",
                "plt.plot([1], zorder=2)     | zorder"
            })
    void aFaultIsNamed(String code, String message) {
        assertThatThrownBy(() -> plot(code)).isInstanceOf(DeckleException.class).hasMessageContaining(message);
    }
}
