package dev.deckle.backend.notebooks;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;

/** A notebook as it is answered. */
@Schema(name = "Notebook")
public record NotebookJson(
        String id,
        String title,
        long version,
        long seed,
        @JsonProperty("saved_at") Instant savedAt,
        boolean trashed,
        List<CellJson> cells) {

    public static NotebookJson of(Saved saved) {
        Summary head = saved.summary();
        List<CellJson> cells =
                saved.notebook().cells().stream().map(CellJson::of).toList();
        return new NotebookJson(
                head.id(), head.title(), head.version(), head.seed(), head.savedAt(), head.trashed(), cells);
    }
}
