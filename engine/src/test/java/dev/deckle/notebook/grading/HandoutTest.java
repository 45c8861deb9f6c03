package dev.deckle.notebook.grading;

import static dev.deckle.notebook.grading.Trials.lab;
import static dev.deckle.notebook.grading.Trials.work;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.notebook.Cell;
import dev.deckle.notebook.format.Ipynb;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandoutTest {
    private static final Lab LAB =
            lab("n = 3  #@param", "def f():\n<<\n    return 42\n>>", "f()\n[[\nassert f() == 42\n]]");

    private static List<String> sources(List<Cell> cells) {
        return cells.stream().map(Cell::source).toList();
    }

    @Test
    void solutionsBecomeBlanksAndHiddenTestsVanish() {
        assertThat(sources(LAB.handout().cells()))
                .containsExactly(
                        "n = 3  #@param", "def f():\n    # YOUR CODE HERE\n    raise NotImplementedError()", "f()");
        assertThat(LAB.exercises()).containsExactly(new Exercise("c2", "Exercise 1", 1, List.of("c1")));
    }

    @Test
    void nbgradersMetadataAndMarkdownAnswersAreHeeded() {
        String file = """
                {"cells": [
                 {"cell_type": "markdown", "attachments": {"secret.png": {}}, "source":
                  "Why?\\r\\n=== BEGIN SOLUTION ===\\r\\n![](attachment:secret.png)\\r\\n=== END SOLUTION ===\\n=== BEGIN MARK SCHEME ===\\nsecret\\n=== END MARK SCHEME ==="},
                 {"cell_type": "code", "source": "secret = 1", "metadata": {"note": "secret", "nbgrader": {"solution": true}}},
                 {"cell_type": "code", "source": "assert 1", "metadata": {"nbgrader": {"grade": true, "grade_id": "one", "points": 2.5}}}
                ]}""";
        Lab lab = new Lab(Ipynb.read(file.getBytes(UTF_8)));
        assertThat(lab.handout().cells().toString()).doesNotContain("secret").contains("Why?\nYOUR ANSWER HERE");
        assertThat(lab.exercises()).containsExactly(new Exercise("cell-3", "one", 2.5, List.of("cell-2")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<<\nx = 1",
                "x = 1\n>>",
                "<<\n[[\n]]\n>>",
                "[[\n>>",
                "x = 1  ### BEGIN SOLUTION",
                "### BEGIN SOLUTON\nx = 1\n### END SOLUTON"
            })
    void aMarkerThatIsAmissIsRefused(String source) {
        assertThatThrownBy(() -> lab("", source)).hasMessageStartingWith("cell 2");
    }

    @Test
    void aStudentMayAnswerAddCellsAndMoveControlsAndNoMore() {
        List<Cell> work = work(LAB, Map.of("c0", "n = 8  #@param", "c1", "f = int"));
        work.add(new Cell(
                "copy",
                Cell.Type.CODE,
                "f()",
                work.get(2).metadata(),
                work.get(2).attachments()));
        List<Cell> admitted = LAB.handout().admit(work);
        assertThat(sources(admitted)).isEqualTo(sources(work));
        assertThat(admitted.get(3).metadata()).isEmpty();
        assertThatThrownBy(() -> LAB.handout().admit(work.subList(0, 2))).hasMessageContaining("'c2'");
        assertThatThrownBy(() -> LAB.handout().admit(List.of(work.get(1), work.get(0), work.get(2))))
                .hasMessageContaining("moved");
        assertThatThrownBy(() -> LAB.handout().admit(work(LAB, Map.of("c2", "pass"))))
                .hasMessageContaining("cannot be changed");
    }

    @Test
    void aNewEditionKeepsEveryAnswerAndRenewsTheRest() {
        Lab first = lab("old = 1", "a = 0\n<<\n>>", "b = 0\n<<\n>>", "<<\n>>", "<<\n>>");
        Lab second = lab("new = 1", "a = 1\n<<\n>>", "b = 1\n<<\n>>", "given = 1");
        List<Cell> work = work(first, Map.of("c1", "mine", "c3", "also mine", "c4", "mine too"));
        assertThat(sources(second.handout().arrange(work)))
                .containsExactly(
                        "new = 1",
                        "mine",
                        second.handout().cells().get(2).source(),
                        "given = 1",
                        "also mine",
                        "mine too");
    }
}
