package dev.deckle.backend.labs;

import dev.deckle.notebook.grading.Exercise;
import dev.deckle.notebook.grading.Feedback;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a student handed in, apart from the cells.
 *
 * @param files the SHA-256 by name of each file that the cells could load
 * @param revision the lab's when the marks were given
 * @param marks by exercise; read when they are asked for, since a board needs those of few submissions
 */
record Submission(
        String id,
        String accountId,
        Instant submittedAt,
        long seed,
        Map<String, String> files,
        int revision,
        Supplier<Map<String, Feedback>> marks) {
    boolean passed(Exercise exercise) {
        return Feedback.PASSED.equals(marks.get().get(exercise.id()));
    }

    /** By the points that the exercises are worth now. */
    double score(StoredLab lab) {
        return StoredLab.sum(lab.exercises().stream().filter(this::passed).mapToDouble(Exercise::points));
    }

    /** Of one student's submissions, latest first, the latest that was on time; failing that, the latest. */
    static Optional<Submission> counted(StoredLab lab, List<Submission> submissions) {
        return submissions.stream()
                .filter(submission -> !lab.isLate(submission.submittedAt))
                .findFirst()
                .or(() -> submissions.stream().findFirst());
    }
}
