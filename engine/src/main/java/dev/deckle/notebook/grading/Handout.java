package dev.deckle.notebook.grading;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Param;
import dev.deckle.notebook.Params;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The lab's cells in a student's notebook, and the rule that keeps them there: all of them, in order, and unchanged but
 * for answers and the values of parameters. Each says what it is in its metadata, under {@code deckle_lab}.
 */
public final class Handout {
    private static final String KEY = "deckle_lab";
    private static final String ONLY_HIDDEN_TESTS = "# This exercise is checked on the server.";

    private final List<Cell> cells;
    private final Set<String> ids;

    private Handout(List<Cell> cells) {
        this.cells = cells;
        this.ids = cells.stream().map(Cell::id).collect(Collectors.toSet());
    }

    static Handout of(List<Lab.Part> parts) {
        return new Handout(parts.stream().map(Handout::handedOut).toList());
    }

    /** The lab's cells as they stand in a notebook that {@link #arrange} has made. */
    public static Handout in(List<Cell> notebook) {
        return new Handout(
                notebook.stream().filter(cell -> cell.metadata().has(KEY)).toList());
    }

    /** Nothing of the teacher's metadata goes along, nor any picture that only a solution shows. */
    private static Cell handedOut(Lab.Part part) {
        String open = part.source().forStudents();
        String source = open.isEmpty() && part.exercise() != null ? ONLY_HIDDEN_TESTS : open;
        ObjectNode metadata = JsonNodeFactory.instance.objectNode();
        metadata.put("deletable", false).put("editable", part.isAnswer());
        ObjectNode own = metadata.putObject(KEY).put("cell", part.id());
        if (part.isAnswer()) {
            own.put("blank", fingerprint(source));
        }
        ObjectNode attachments = part.cell().attachments().deepCopy();
        attachments.properties().removeIf(picture -> !isShown(picture.getKey(), source));
        return new Cell(part.id(), part.cell().type(), source, metadata, attachments);
    }

    private static boolean isShown(String picture, String source) {
        return source.replace("%20", " ").contains("attachment:" + picture);
    }

    private static String fingerprint(String source) {
        return Hashing.farmHashFingerprint64().hashString(source, UTF_8).toString();
    }

    public List<Cell> cells() {
        return cells;
    }

    private static boolean isAnswer(Cell cell) {
        return cell.metadata().path(KEY).has("blank");
    }

    private static boolean isBlank(Cell cell) {
        return cell.metadata().path(KEY).path("blank").asString("").equals(fingerprint(cell.source()));
    }

    /**
     * These cells with a student's answers in them, and the student's own cells after those that they followed. It takes
     * work that was begun on another edition of the lab, and loses none of it.
     */
    public List<Cell> arrange(List<Cell> work) {
        return arrange(work, true);
    }

    /** @param ofAnyEdition whether the metadata in {@code work} is the server's own, which says what a cell used to be */
    private List<Cell> arrange(List<Cell> work, boolean ofAnyEdition) {
        Map<String, Cell> answered = new HashMap<>();
        Map<String, List<Cell>> added = new HashMap<>();
        String above = "";
        for (Cell cell : work) {
            boolean untouched = ofAnyEdition && cell.metadata().has(KEY) && (!isAnswer(cell) || isBlank(cell));
            if (ids.contains(cell.id())) {
                above = cell.id();
                if (!untouched || cell.source().contains("@param")) {
                    answered.put(cell.id(), cell);
                }
            } else if (!untouched) {
                added.computeIfAbsent(above, id -> new ArrayList<>()).add(released(cell));
            }
        }
        List<Cell> arranged = new ArrayList<>(added.getOrDefault("", List.of()));
        for (Cell cell : cells) {
            Cell theirs = answered.getOrDefault(cell.id(), cell);
            boolean allowed = allows(cell, theirs);
            arranged.add(allowed ? cell.withSource(theirs.source()) : cell);
            if (!allowed && ofAnyEdition && isAnswer(theirs)) {
                arranged.add(Cell.of(fingerprint(cell.id() + theirs.source()), theirs.type(), theirs.source()));
            }
            arranged.addAll(added.getOrDefault(cell.id(), List.of()));
        }
        return arranged;
    }

    /** As an ordinary cell. */
    private static Cell released(Cell cell) {
        if (!cell.metadata().has(KEY)) {
            return cell;
        }
        ObjectNode metadata = cell.metadata().deepCopy().without(List.of(KEY, "deletable", "editable"));
        return new Cell(cell.id(), cell.type(), cell.source(), metadata, cell.attachments());
    }

    private static boolean allows(Cell cell, Cell changed) {
        return cell.type() == changed.type()
                && (isAnswer(cell) || withoutValues(cell.source()).equals(withoutValues(changed.source())));
    }

    private static String withoutValues(String source) {
        StringBuilder rest = new StringBuilder();
        int copied = 0;
        for (Param param : Params.of(source).all()) {
            rest.append(
                    source, copied, param.place().lineStart() + param.place().from());
            copied = param.place().lineStart() + param.place().to();
        }
        return rest.append(source, copied, source.length()).toString();
    }

    /** What to save for {@code edited}, or an error if it has dropped, moved or changed what it may not. */
    public List<Cell> admit(List<Cell> edited) {
        List<Cell> kept =
                edited.stream().filter(cell -> ids.contains(cell.id())).toList();
        for (int i = 0; i < cells.size(); i++) {
            Cell cell = cells.get(i);
            if (i == kept.size() || !kept.get(i).id().equals(cell.id())) {
                throw VALUE_ERROR.of(
                        "the cell '%s' is part of the lab, so it cannot be deleted or moved; nothing was saved",
                        cell.id());
            } else if (!allows(cell, kept.get(i))) {
                throw VALUE_ERROR.of(
                        "the cell '%s' is the teacher's, so it cannot be changed; add a cell of your own below it",
                        cell.id());
            }
        }
        return arrange(edited, false);
    }

    /** {@code work} with the blanks back in the cells that answer one exercise. */
    public List<Cell> reset(List<Cell> work, Exercise exercise) {
        Map<String, Cell> blanks = cells.stream()
                .filter(cell -> exercise.answers().contains(cell.id()))
                .collect(Collectors.toMap(Cell::id, cell -> cell));
        return arrange(work).stream()
                .map(cell -> blanks.getOrDefault(cell.id(), cell))
                .toList();
    }

    /** As {@link #arrange}, with the teacher's own values for the parameters of the teacher's cells. */
    List<Cell> forGrading(List<Cell> work) {
        Map<String, Cell> locked =
                cells.stream().filter(cell -> !isAnswer(cell)).collect(Collectors.toMap(Cell::id, cell -> cell));
        return arrange(work).stream()
                .map(cell -> locked.getOrDefault(cell.id(), cell))
                .toList();
    }
}
