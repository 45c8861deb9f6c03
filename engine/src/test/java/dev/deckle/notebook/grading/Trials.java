package dev.deckle.notebook.grading;

import dev.deckle.io.FileSource;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.kernel.Evaluator;
import dev.deckle.runtime.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Labs written briefly: {@code <<} and {@code >>} stand around a solution, and {@code [[} and {@code ]]} around hidden tests. */
final class Trials {
    static final Limits LIMITS =
            Limits.personal().withCpuTime(Duration.ofSeconds(5)).withMemoryBytes(64 << 20);

    private Trials() {}

    /** Its cells have the ids c0, c1 and so on. */
    static Lab lab(String... sources) {
        List<Cell> cells = new ArrayList<>();
        for (String source : sources) {
            cells.add(Cell.code(
                    "c" + cells.size(),
                    source.replaceAll("(?m)<<$", "### BEGIN SOLUTION")
                            .replaceAll("(?m)>>$", "### END SOLUTION")
                            .replaceAll("(?m)^\\[\\[$", "### BEGIN HIDDEN TESTS")
                            .replaceAll("(?m)^]]$", "### END HIDDEN TESTS")));
        }
        return new Lab(Notebook.of("Lab", 7, cells));
    }

    static Grader grader(Lab lab) {
        return new Grader(lab, Evaluator.within(LIMITS), FileSource.examples(), FileSource.examples());
    }

    /** The handout, with these sources in the cells of these ids. */
    static List<Cell> work(Lab lab, Map<String, String> answers) {
        return new ArrayList<>(lab.handout().cells().stream()
                .map(cell -> cell.withSource(answers.getOrDefault(cell.id(), cell.source())))
                .toList());
    }

    static List<String> kinds(Grade grade) {
        return grade.marks().stream().map(mark -> mark.feedback().kind()).toList();
    }

    /** The feedback on the last exercise, for this source in one cell. */
    static Feedback feedback(Lab lab, String cell, String answer) {
        List<Grade.Mark> marks =
                grader(lab).grade(work(lab, Map.of(cell, answer)), 1).marks();
        return marks.get(marks.size() - 1).feedback();
    }
}
