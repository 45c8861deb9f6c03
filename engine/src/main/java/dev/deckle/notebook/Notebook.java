package dev.deckle.notebook;

import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * All that is kept of a notebook. It has no outputs, since they follow from its cells and its seed.
 *
 * @param metadata whatever else the file that it came from said of itself; for reading only
 */
public record Notebook(String title, long seed, List<Cell> cells, ObjectNode metadata) {
    public static final String UNTITLED = "Untitled";

    /** The largest that JavaScript holds exactly. */
    public static final long MAX_SEED = (1L << 53) - 1;

    public Notebook {
        cells = List.copyOf(cells);
    }

    public static Notebook of(String title, long seed, List<Cell> cells) {
        return new Notebook(title, seed, cells, JsonNodeFactory.instance.objectNode());
    }

    public Optional<Cell> cell(String id) {
        return cells.stream().filter(cell -> cell.id().equals(id)).findFirst();
    }

    public Notebook withTitle(String newTitle) {
        return new Notebook(newTitle, seed, cells, metadata);
    }

    public Notebook withSeed(long newSeed) {
        return new Notebook(title, newSeed, cells, metadata);
    }

    public Notebook withCells(List<Cell> newCells) {
        return new Notebook(title, seed, newCells, metadata);
    }

    /** With {@code changed} in place of the cell that has its id. */
    public Notebook with(Cell changed) {
        return withCells(cells.stream()
                .map(cell -> cell.id().equals(changed.id()) ? changed : cell)
                .toList());
    }
}
