package dev.deckle.backend.notebooks;

import static org.springframework.http.HttpStatus.BAD_REQUEST;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.google.common.base.CharMatcher;
import dev.deckle.backend.http.Body;
import dev.deckle.backend.http.Refusal;
import dev.deckle.notebook.Notebook;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of a notebook to set. A notebook as it was answered can be sent back as one. */
@Schema(name = "NotebookChanges")
@JsonIgnoreProperties({"id", "saved_at", "trashed"})
record Changes(
        @Schema(description = "The version that the change was made to.") @Nullable
        Long version,

        @Nullable String title,
        @Nullable Long seed,
        @Nullable List<@Nullable CellJson> cells)
        implements Body {
    private static final int MAX_TITLE = 200;

    Notebook applyTo(Notebook notebook) {
        return new Notebook(
                title == null ? notebook.title() : tidy(title),
                seed == null ? notebook.seed() : checkSeed(seed),
                cells == null ? notebook.cells() : CellJson.read(cells, notebook.cells()),
                notebook.metadata());
    }

    /** A title is one short line. */
    static String tidy(String title) {
        StringBuilder line = new StringBuilder();
        CharMatcher.javaIsoControl()
                .replaceFrom(title, ' ')
                .strip()
                .codePoints()
                .filter(c -> Character.getType(c) != Character.SURROGATE)
                .limit(MAX_TITLE)
                .forEach(line::appendCodePoint);
        return line.toString().isBlank() ? Notebook.UNTITLED : line.toString();
    }

    static long checkSeed(long seed) {
        if (seed < 0 || seed > Notebook.MAX_SEED) {
            throw new Refusal(BAD_REQUEST, "a seed is from 0 to %d, not %d", Notebook.MAX_SEED, seed);
        }
        return seed;
    }
}
