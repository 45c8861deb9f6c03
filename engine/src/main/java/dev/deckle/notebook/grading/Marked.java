package dev.deckle.notebook.grading;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.notebook.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A cell's source, read by nbgrader's markers. A marker that is amiss is refused, since a guess could leak an answer. */
final class Marked {
    private static final String HIDDEN = "HIDDEN[ \\t_-]*+TESTS?|MARK[ \\t_-]*+SCHEME";
    private static final String WORDS = "(BEGIN|END)[ \\t_-]*+(SOLUTIONS?|" + HIDDEN + ")";
    private static final Pattern HIDING = Pattern.compile("BEGIN[ \\t_-]*+(" + HIDDEN + ")", Pattern.CASE_INSENSITIVE);
    private static final Pattern MARKER = Pattern.compile("[\\W_]*+" + WORDS + "[\\W_]*+", Pattern.CASE_INSENSITIVE);
    private static final Pattern REMARKED_MARKER = Pattern.compile("\\s*+#++\\s*+" + WORDS + "\\b.*+");
    private static final Pattern NEAR_MISS = Pattern.compile("###[ \\t]*+(BEGIN|END)\\b|#[ \\t]*+" + WORDS);

    /** Who gets to see a line. */
    enum Region {
        OPEN,
        SOLUTION,
        HIDDEN
    }

    /** @param opens whether it is the marker that begins its region */
    private record Line(String text, Region region, boolean isMarker, boolean opens) {}

    private final boolean code;
    private final List<Line> lines = new ArrayList<>();

    /** @param number the cell's place in its notebook, for messages */
    Marked(Cell cell, int number) {
        this.code = cell.isCode();
        Region region = Region.OPEN;
        for (String text : cell.source().lines().toList()) {
            String place = "cell " + number + ", line " + (lines.size() + 1);
            Matcher marker = MARKER.matcher(text);
            if (!marker.matches() && !marker.usePattern(REMARKED_MARKER).matches()) {
                // Instructions may speak of a marker, in a code span.
                if (NEAR_MISS
                        .matcher(code ? text : text.replaceAll("`[^`]*+`", ""))
                        .find()) {
                    throw VALUE_ERROR.of(
                            "%s is not quite a marker; write ### BEGIN SOLUTION, ### BEGIN HIDDEN TESTS or their END on"
                                    + " a line of its own",
                            place);
                }
                lines.add(new Line(text, region, false, false));
                continue;
            }
            boolean opens = marker.group(1).equalsIgnoreCase("BEGIN");
            Region named = Character.toUpperCase(marker.group(2).charAt(0)) == 'S' ? Region.SOLUTION : Region.HIDDEN;
            if (region != (opens ? Region.OPEN : named)) {
                throw VALUE_ERROR.of(
                        "%s: %s %s",
                        place, text.strip(), region == Region.OPEN ? "has no BEGIN" : "comes before " + end(region));
            }
            lines.add(new Line(text, named, true, opens));
            region = opens ? named : Region.OPEN;
        }
        if (region != Region.OPEN) {
            throw VALUE_ERROR.of("cell %d needs %s", number, end(region));
        } else if (!has(Region.SOLUTION)
                && cell.metadata().at("/nbgrader/solution").asBoolean(false)) {
            solveWhole();
        }
    }

    /** Whether any marker of hidden tests or a mark scheme is in it, however it stands. */
    static boolean hides(String source) {
        return HIDING.matcher(source).find();
    }

    private static String end(Region region) {
        return region == Region.SOLUTION ? "### END SOLUTION" : "### END HIDDEN TESTS";
    }

    /** To nbgrader, an answer cell without markers is all solution. */
    private void solveWhole() {
        lines.replaceAll(
                line -> line.region == Region.OPEN ? new Line(line.text, Region.SOLUTION, false, false) : line);
        lines.add(0, new Line("", Region.SOLUTION, true, true));
    }

    boolean has(Region region) {
        return lines.stream().anyMatch(line -> line.region == region);
    }

    /** With a blank for each solution, and no trace of what is hidden. */
    String forStudents() {
        StringBuilder text = new StringBuilder();
        for (Line line : lines) {
            if (line.region == Region.OPEN) {
                text.append(line.text).append('\n');
            } else if (line.region == Region.SOLUTION && line.opens) {
                String indent = indentOfSolution(line);
                text.append(
                        code
                                ? indent + "# YOUR CODE HERE\n" + indent + "raise NotImplementedError()\n"
                                : "YOUR ANSWER HERE\n");
            }
        }
        return text.toString().stripTrailing();
    }

    /** That of its first statement, since a marker is a comment and may stand anywhere. */
    @SuppressWarnings("ReferenceEquality") // Two markers may read the same.
    private String indentOfSolution(Line marker) {
        String text = lines.stream()
                .dropWhile(line -> line != marker)
                .skip(1)
                .takeWhile(line -> !line.isMarker)
                .map(Line::text)
                .filter(Marked::isStatement)
                .findFirst()
                .orElse(marker.text);
        return text.substring(0, text.length() - text.stripLeading().length());
    }

    private static boolean isStatement(String text) {
        return !text.isBlank() && !text.stripLeading().startsWith("#");
    }

    /** The lines of these regions, each where it was, so that errors give the teacher's line numbers. */
    String only(Region... regions) {
        List<Region> kept = List.of(regions);
        return lines.stream()
                .map(line -> !line.isMarker && kept.contains(line.region) ? line.text : "")
                .collect(Collectors.joining("\n"));
    }

    /** Whether the lines {@code from <= i < to}, counted from 0, hold any code of a solution. */
    boolean solves(int from, int to) {
        return lines.subList(from, to).stream()
                .anyMatch(line -> line.region == Region.SOLUTION && !line.isMarker && isStatement(line.text));
    }
}
