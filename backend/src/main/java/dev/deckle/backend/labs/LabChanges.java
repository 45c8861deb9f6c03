package dev.deckle.backend.labs;

import static org.springframework.http.HttpStatus.BAD_REQUEST;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deckle.backend.http.Bodies;
import dev.deckle.backend.http.Body;
import dev.deckle.backend.http.Refusal;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The parts of a lab to set. What is left out stays as it is. */
record LabChanges(
        @Schema(description = "One of your notebooks. Given for a lab that exists, it mends the lab.")
        @JsonProperty("notebook_id")
        @Nullable
        String notebookId,

        @Nullable String title,

        @Schema(description = "False keeps it from students.") @Nullable
        Boolean published,

        @Schema(implementation = String.class, format = "date-time", description = "Null for none.")
        @JsonProperty("due_at")
        @Nullable
        JsonNode dueAt,

        @Schema(description = "By exercise.") @Nullable Map<String, @Nullable Double> points,

        @Schema(description = "Uploads to hand out, beside those that the notebook loads or names.") @Nullable
        List<String> files)
        implements Body {
    private static final int LAST_YEAR = 9999;

    StoredLab applyTo(StoredLab lab) {
        return new StoredLab(
                lab.id(),
                lab.classId(),
                title == null ? lab.title() : Bodies.line(title, "title"),
                published == null ? lab.published() : published,
                dueTime(dueAt, lab.dueAt()),
                lab.edition());
    }

    /** A field that is left out keeps the present time, and JSON's null clears it. */
    static @Nullable Instant dueTime(@Nullable JsonNode given, @Nullable Instant present) {
        return given == null ? present : given.isNull() ? null : time(given);
    }

    private static Instant time(JsonNode given) {
        try {
            OffsetDateTime time = OffsetDateTime.parse(given.asString(""));
            if (time.getYear() >= 1 && time.getYear() <= LAST_YEAR) {
                return time.toInstant();
            }
        } catch (DateTimeParseException e) {
            throw notATime();
        }
        throw notATime();
    }

    private static Refusal notATime() {
        return new Refusal(
                BAD_REQUEST, "\"due_at\" is a time with its zone, such as 2027-03-01T17:00:00+01:00, or null");
    }
}
