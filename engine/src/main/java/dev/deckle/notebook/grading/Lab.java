package dev.deckle.notebook.grading;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.grading.Marked.Region;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A teacher's notebook, read as exercises. Only {@link #handout} and {@link #exercises} are for students' eyes. */
public final class Lab {
    private static final double MAX_POINTS = 10_000;
    private static final Pattern HEADING = Pattern.compile("^#{2,6} ++(\\S.{0,79})", Pattern.MULTILINE);
    private static final Pattern GENERATED_NAME = Pattern.compile("cell-\\p{XDigit}{8,}");

    /** One of its cells. */
    record Part(
            Cell cell, int number, Marked source, @Nullable Exercise exercise) {
        String id() {
            return cell.id();
        }

        boolean isAnswer() {
            return source.has(Region.SOLUTION);
        }

        /** As a student who gave the model answer would have it. */
        String model() {
            return source.only(Region.OPEN, Region.SOLUTION);
        }

        /** What a student can edit is no part of the tests. */
        String tests() {
            return isAnswer()
                    ? source.only(Region.HIDDEN).stripTrailing().stripIndent()
                    : source.only(Region.OPEN, Region.HIDDEN);
        }
    }

    private final Notebook notebook;
    private final List<Part> parts = new ArrayList<>();

    /** @throws DeckleException if a marker or the points of an exercise are amiss */
    public Lab(Notebook notebook) {
        this.notebook = notebook;
        Set<String> names = new HashSet<>();
        List<String> answers = new ArrayList<>();
        boolean answersAreTested = false;
        String heading = "";
        for (Cell cell : notebook.cells()) {
            int number = parts.size() + 1;
            Marked source = new Marked(cell, number);
            if (!cell.isCode()) {
                heading = lastHeading(source.forStudents()).orElse(heading);
            } else if (source.has(Region.SOLUTION)) {
                if (answersAreTested) {
                    answers.clear();
                }
                answers.add(cell.id());
                answersAreTested = false;
            }
            Exercise exercise = null;
            if (isExercise(cell, source)) {
                exercise =
                        new Exercise(cell.id(), name(cell, heading, names), points(cell, number), List.copyOf(answers));
                answersAreTested = true;
            }
            parts.add(new Part(cell, number, source, exercise));
        }
    }

    /** Whether a notebook, be it a sound lab or not, has lines that must never reach a student. */
    public static boolean hasHiddenLines(Notebook notebook) {
        return notebook.cells().stream().map(Cell::source).anyMatch(Marked::hides);
    }

    private static boolean isExercise(Cell cell, Marked source) {
        boolean testedInTheOpen =
                cell.metadata().at("/nbgrader/grade").asBoolean(false) && !source.has(Region.SOLUTION);
        return cell.isCode() && (source.has(Region.HIDDEN) || testedInTheOpen);
    }

    private static Optional<String> lastHeading(String markdown) {
        return HEADING.matcher(markdown)
                .results()
                .map(found -> found.group(1).replace("`", "").strip())
                .reduce((earlier, later) -> later);
    }

    private static String name(Cell cell, String heading, Set<String> taken) {
        String given = cell.metadata().at("/nbgrader/grade_id").asString("").strip();
        String name = !given.isEmpty() && !GENERATED_NAME.matcher(given).matches()
                ? given
                : heading.isEmpty() ? "Exercise " + (taken.size() + 1) : heading;
        String unique = name;
        for (int repeat = 2; !taken.add(unique); repeat++) {
            unique = name + " (" + repeat + ")";
        }
        return unique;
    }

    private static double points(Cell cell, int number) {
        JsonNode given = cell.metadata().at("/nbgrader/points");
        double points = given.isMissingNode() || given.isNull() ? 1 : given.asDouble(Double.NaN);
        if (!(points >= 0 && points <= MAX_POINTS)) {
            throw VALUE_ERROR.of("cell %d must be worth from 0 to %,.0f points, not %s", number, MAX_POINTS, given);
        }
        return points;
    }

    /** With these points for the exercises of these ids. */
    public Lab withPoints(Map<String, Double> points) {
        Notebook changed = notebook;
        for (Map.Entry<String, Double> entry : points.entrySet()) {
            Cell cell = part(entry.getKey()).cell;
            ObjectNode metadata = cell.metadata().deepCopy();
            ObjectNode own = metadata.get("nbgrader") instanceof ObjectNode old ? old : metadata.putObject("nbgrader");
            own.put("points", entry.getValue());
            changed = changed.with(new Cell(cell.id(), cell.type(), cell.source(), metadata, cell.attachments()));
        }
        return new Lab(changed);
    }

    /** The teacher's own, with the solutions and the hidden tests. */
    public Notebook notebook() {
        return notebook;
    }

    public List<Exercise> exercises() {
        return parts.stream().map(Part::exercise).filter(Objects::nonNull).toList();
    }

    public Exercise exercise(String id) {
        return Objects.requireNonNull(part(id).exercise);
    }

    private Part part(String exercise) {
        return parts.stream()
                .filter(part -> part.exercise != null && part.id().equals(exercise))
                .findFirst()
                .orElseThrow(() -> VALUE_ERROR.of("the lab has no exercise '%s'", exercise));
    }

    /** The cells that a student starts from. */
    public Handout handout() {
        return Handout.of(parts);
    }

    List<Part> code() {
        return parts.stream().filter(part -> part.cell.isCode()).toList();
    }

    List<Cell> model() {
        return code().stream().map(part -> Cell.code(part.id(), part.model())).toList();
    }
}
