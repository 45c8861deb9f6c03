package dev.deckle.backend.notebooks;

import static dev.deckle.backend.http.Bodies.required;
import static java.util.Objects.requireNonNullElse;
import static org.springframework.http.HttpStatus.BAD_REQUEST;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.deckle.backend.http.Refusal;
import dev.deckle.notebook.Cell;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A cell as it is sent and received. */
@Schema(name = "Cell", requiredProperties = "source")
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
record CellJson(
        @Nullable String id,

        @Schema(allowableValues = {"code", "markdown"}) @Nullable
        String type,

        @Nullable String source,
        @Schema(implementation = Map.class) @Nullable ObjectNode metadata,
        @Schema(implementation = Map.class) @Nullable ObjectNode attachments) {

    static CellJson of(Cell cell) {
        ObjectNode attachments = cell.attachments().isEmpty() ? null : cell.attachments();
        return new CellJson(cell.id(), cell.type().word(), cell.source(), cell.metadata(), attachments);
    }

    /** @param earlier where a cell that was sent without its metadata finds it */
    static List<Cell> read(List<@Nullable CellJson> sent, List<Cell> earlier) {
        Map<String, Cell> byId = earlier.stream().collect(Collectors.toMap(Cell::id, cell -> cell));
        Set<String> ids = new HashSet<>();
        List<Cell> cells = new ArrayList<>();
        for (CellJson json : sent) {
            String place = "cells[" + cells.size() + "]";
            Cell cell = required(json, place).read(place, byId);
            if (!ids.add(cell.id())) {
                throw new Refusal(BAD_REQUEST, "%s has the id '%s', as an earlier cell does", place, cell.id());
            }
            cells.add(cell);
            NotebookStore.checkCount(cells);
        }
        return cells;
    }

    private Cell read(String place, Map<String, Cell> earlier) {
        if (id != null && !Cell.isValidId(id)) {
            throw new Refusal(BAD_REQUEST, "%s.id must be 1 to 64 letters, digits, - or _", place);
        }
        Cell.Type kind = switch (requireNonNullElse(type, "code")) {
            case "code" -> Cell.Type.CODE;
            case "markdown" -> Cell.Type.MARKDOWN;
            default -> throw new Refusal(BAD_REQUEST, "%s.type must be \"code\" or \"markdown\"", place);
        };
        Cell bare = Cell.of(id == null ? Cell.newId() : id, kind, required(source, place + ".source"));
        Cell old = earlier.getOrDefault(bare.id(), bare);
        return new Cell(
                bare.id(),
                kind,
                bare.source(),
                requireNonNullElse(metadata, old.metadata()),
                requireNonNullElse(attachments, old.attachments()));
    }
}
