package dev.deckle.notebook;

import com.google.common.hash.Hashing;
import dev.deckle.runtime.RandomState;
import java.util.HexFormat;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * One cell of a notebook.
 *
 * @param id stays with the cell through edits and moves, and decides its random stream
 * @param metadata Jupyter's, such as tags and nbgrader's points; for reading only
 * @param attachments the images that a Markdown cell refers to, in Jupyter's form; for reading only
 */
public record Cell(String id, Type type, String source, ObjectNode metadata, ObjectNode attachments) {
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9_-]{1,64}");

    /** What a cell's source is written in. */
    public enum Type {
        CODE,
        MARKDOWN;

        /** As JSON spells it. */
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Cell of(String id, Type type, String source) {
        return new Cell(id, type, source, JsonNodeFactory.instance.objectNode(), JsonNodeFactory.instance.objectNode());
    }

    public static Cell code(String id, String source) {
        return of(id, Type.CODE, source);
    }

    public static String newId() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong(), 12);
    }

    /** Whether Jupyter would take it as a cell's id. */
    public static boolean isValidId(String id) {
        return ID.matcher(id).matches();
    }

    /** The start of the random stream of the cell with this id. */
    public static RandomState random(long seed, String id) {
        return RandomState.seeded(RandomState.split(
                seed, Hashing.farmHashFingerprint64().hashUnencodedChars(id).asLong()));
    }

    public boolean isCode() {
        return type == Type.CODE;
    }

    public Cell withSource(String newSource) {
        return new Cell(id, type, newSource, metadata, attachments);
    }
}
