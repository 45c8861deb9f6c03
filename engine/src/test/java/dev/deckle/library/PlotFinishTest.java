package dev.deckle.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlotFinishTest {
    private static List<String> notices(String code) {
        Interpreter session = new Interpreter(Library.standard());
        Evaluation.run(
                Limits.personal(),
                RandomState.seeded(1),
                () -> session.run("cell", "import matplotlib.pyplot as plt\nplt.plot([1, 2])\n" + code));
        return session.notices();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "plt.title('a', loc='left', fontsize=9)|title() left out loc, fontsize,",
                "plt.gca().set_xlabel('a', {'size': 9}, labelpad=2)|xlabel() left out fontdict, labelpad,",
                "plt.legend(['a'], ncol=2, bbox_to_anchor=(1, 1))|legend() left out ncol, bbox_to_anchor,",
                "plt.xticks(fontsize=8, rotation=45, ha='right')|xticks() left out fontsize,",
                "plt.yticks([1, 2], rotation=90)|yticks() left out rotation,",
                "plt.grid(alpha=0.3)|grid() left out alpha,",
                "plt.subplots(dpi=200)|subplots() left out dpi,"
            })
    void typesettingIsLeftOutWithANotice(String code, String notice) {
        assertThat(notices(code)).singleElement().asString().contains(notice);
    }

    @Test
    void whatIsDrawnNeedsNoNotice() {
        assertThat(notices("plt.title('a', fontsize=None)\nplt.xticks(rotation=45, ha='right')"))
                .isEmpty();
    }
}
