package dev.deckle.backend.labs;

import static java.util.Objects.requireNonNullElse;
import static org.springframework.http.HttpStatus.BAD_REQUEST;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deckle.backend.http.Body;
import dev.deckle.backend.http.Refusal;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The parts of a review to set. What is left out stays as it is. */
record ReviewChanges(
        @Nullable String remarks,
        @JsonProperty("extra_points") @Nullable Double extraPoints,

        @Schema(implementation = String.class, format = "date-time", description = "Null for the lab's own.")
        @JsonProperty("due_at")
        @Nullable
        JsonNode dueAt)
        implements Body {
    private static final int MOST_CHARACTERS = 10_000;
    private static final int MOST_POINTS = 10_000;

    Review applyTo(Review review) {
        if (remarks != null && (remarks.length() > MOST_CHARACTERS || remarks.indexOf(0) >= 0)) {
            throw new Refusal(BAD_REQUEST, "\"remarks\" is text of up to %,d characters", MOST_CHARACTERS);
        } else if (extraPoints != null && !(Math.abs(extraPoints) <= MOST_POINTS)) {
            throw new Refusal(BAD_REQUEST, "\"extra_points\" is a number from -%1$,d to %1$,d", MOST_POINTS);
        }
        return new Review(
                remarks == null ? review.remarks() : remarks.strip(),
                requireNonNullElse(extraPoints, review.extraPoints()),
                LabChanges.dueTime(dueAt, review.dueAt()));
    }
}
