package dev.deckle.backend.labs;

import com.google.common.collect.ImmutableMap;
import dev.deckle.json.Export;
import dev.deckle.notebook.grading.Exercise;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** A lab's grades as CSV: a row for each student, and a column for each exercise. Who has submitted nothing scores 0. */
final class GradeSheet {
    private final List<Standing> rows;

    private GradeSheet(List<Standing> rows) {
        this.rows = rows;
    }

    static byte[] csv(StoredLab lab, List<Standing> rows) {
        return Export.CSV.write(StructuredTensor.fromFields(new GradeSheet(rows).columns(lab), Shape.of(rows.size())));
    }

    private Map<String, Tensor> columns(StoredLab lab) {
        Map<String, Tensor> totals = ImmutableMap.of(
                "score", numbers(Standing::grade),
                "max_score", numbers(row -> lab.maxScore()),
                "submitted_at",
                        texts(row -> row.counted()
                                .map(counted -> counted.submittedAt().toString())
                                .orElse("")),
                "late", texts(row -> row.submissions().isEmpty() ? "" : row.isLate() ? "yes" : "no"),
                "name", texts(row -> row.student().name()),
                "extra_points", numbers(row -> row.review().extraPoints()),
                "remarks", texts(row -> row.review().remarks()));
        Map<String, Tensor> columns = new LinkedHashMap<>();
        columns.put("student", texts(row -> row.student().username()));
        for (Exercise exercise : lab.exercises()) {
            String name = exercise.name();
            while (columns.containsKey(name) || totals.containsKey(name)) {
                name += " (exercise)";
            }
            columns.put(
                    name,
                    numbers(row -> row.counted()
                                    .filter(counted -> counted.passed(exercise))
                                    .isPresent()
                            ? exercise.points()
                            : 0));
        }
        columns.putAll(totals);
        return columns;
    }

    private Tensor texts(Function<Standing, String> text) {
        return Tensor.vector(rows.stream().map(text).toArray(String[]::new));
    }

    private Tensor numbers(ToDoubleFunction<Standing> number) {
        return Tensor.vector(rows.stream().mapToDouble(number).toArray());
    }
}
