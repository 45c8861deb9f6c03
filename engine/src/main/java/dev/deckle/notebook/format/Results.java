package dev.deckle.notebook.format;

import java.util.Map;

/**
 * What an export carries besides the notebook.
 *
 * @param outputs by the ids of their cells
 * @param files by name, as {@link PackedFiles} gives them
 */
public record Results(Map<String, Text> outputs, Map<String, String> files) {
    /** What a cell printed, and the repr of its value. Either may be empty. */
    public record Text(String stdout, String value) {}
}
