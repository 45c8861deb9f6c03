package dev.deckle.backend.labs;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deckle.notebook.grading.Exercise;
import dev.deckle.notebook.grading.Feedback;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A submission with its grade.
 *
 * @param stale whether the lab has been mended since it was graded
 * @param files the SHA-256 of each by name; null for a student, whose answer could spell out a test's input by
 *     the files that it loads
 */
@Schema(name = "Submission")
record SubmissionJson(
        String id,
        @JsonProperty("submitted_at") Instant submittedAt,
        boolean late,
        boolean stale,
        double score,
        @JsonProperty("max_score") double maxScore,
        List<Mark> exercises,
        long seed,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Map<String, String> files) {
    private static final Feedback UNGRADED = new Feedback("ungraded", "the exercise is newer than this submission");

    /** How it went with one exercise. */
    record Mark(
            String id,
            String name,
            boolean passed,
            double score,
            @JsonProperty("max_score") double maxScore,
            String kind,
            String message) {
        static Mark of(Exercise exercise, Feedback feedback) {
            return new Mark(
                    exercise.id(),
                    exercise.name(),
                    feedback.passed(),
                    feedback.passed() ? exercise.points() : 0,
                    exercise.points(),
                    feedback.kind(),
                    feedback.message());
        }
    }

    static SubmissionJson forStudent(StoredLab lab, Submission submission) {
        return of(lab, submission, null);
    }

    static SubmissionJson forTeacher(StoredLab lab, Submission submission) {
        return of(lab, submission, submission.files());
    }

    private static SubmissionJson of(StoredLab lab, Submission submission, @Nullable Map<String, String> files) {
        return new SubmissionJson(
                submission.id(),
                submission.submittedAt(),
                lab.isLate(submission.submittedAt()),
                submission.revision() < lab.edition().revision(),
                submission.score(lab),
                lab.maxScore(),
                lab.exercises().stream()
                        .map(exercise ->
                                Mark.of(exercise, submission.marks().get().getOrDefault(exercise.id(), UNGRADED)))
                        .toList(),
                submission.seed(),
                files);
    }
}
