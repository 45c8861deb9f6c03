package dev.deckle.backend.notebooks;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;

/** One version of a notebook, without its cells. */
@Schema(name = "NotebookSummary")
public record Summary(
        String id,
        String title,
        long version,
        long seed,
        @JsonProperty("saved_at") Instant savedAt,
        boolean trashed,
        @JsonProperty("cell_count") int cellCount) {}
