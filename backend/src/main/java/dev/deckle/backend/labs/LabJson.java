package dev.deckle.backend.labs;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deckle.notebook.grading.Exercise;
import dev.deckle.notebook.grading.Feedback;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A lab as one member of its class is told of it.
 *
 * @param notebookId their own copy, once they have opened it
 * @param checks the latest word on each exercise that they have tried
 * @param submission the one of theirs that counts
 * @param hiddenFiles null for a student
 * @param grade that submission's score, with the review's points
 * @param outdated whether a teacher has changed their notebook since the lab was made from it
 */
@Schema(name = "Lab")
record LabJson(
        String id,
        @JsonProperty("class_id") String classId,
        String title,
        boolean teaches,
        boolean published,
        @JsonProperty("due_at") @Nullable Instant dueAt,
        int revision,
        @JsonProperty("max_score") double maxScore,
        List<Exercise> exercises,
        Set<String> files,

        @JsonProperty("hidden_files") @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        Set<String> hiddenFiles,

        @JsonProperty("notebook_id") @Nullable String notebookId,
        Map<String, Feedback> checks,
        @Nullable SubmissionJson submission,
        Review review,
        double grade,
        boolean outdated) {}
