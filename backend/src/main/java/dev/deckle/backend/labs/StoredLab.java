package dev.deckle.backend.labs;

import static org.springframework.http.HttpStatus.NOT_FOUND;

import dev.deckle.backend.http.Refusal;
import dev.deckle.notebook.grading.Exercise;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * A lab as its class has it, apart from its notebook.
 *
 * @param published whether students can see it
 */
record StoredLab(
        String id,
        String classId,
        String title,
        boolean published,
        @Nullable Instant dueAt,
        Edition edition) {
    /**
     * What a lab takes from its notebook. Only a mend changes the revision.
     *
     * @param points those that a teacher has set, which outlast a mend; {@code exercises} already has them
     * @param files the SHA-256 of each file by name, as is {@code hiddenFiles}
     */
    record Edition(
            int revision,
            String sourceNotebook,
            List<Exercise> exercises,
            Map<String, Double> points,
            Map<String, String> files,
            Map<String, String> hiddenFiles) {
        Edition withPoints(Map<String, Double> set, List<Exercise> worth) {
            return new Edition(revision, sourceNotebook, worth, set, files, hiddenFiles);
        }
    }

    List<Exercise> exercises() {
        return edition.exercises;
    }

    Exercise exercise(String exerciseId) {
        return exercises().stream()
                .filter(exercise -> exercise.id().equals(exerciseId))
                .findFirst()
                .orElseThrow(() -> new Refusal(NOT_FOUND, "the lab has no exercise '%s'", exerciseId));
    }

    double maxScore() {
        return sum(exercises().stream().mapToDouble(Exercise::points));
    }

    /** In decimal, so that 0.1 and 0.2 points make 0.3. */
    static double sum(DoubleStream points) {
        return points.mapToObj(BigDecimal::valueOf)
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .doubleValue();
    }

    boolean isLate(Instant time) {
        return dueAt != null && time.isAfter(dueAt);
    }
}
