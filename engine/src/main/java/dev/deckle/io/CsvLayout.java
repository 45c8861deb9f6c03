package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where the table is in a delimited file, as its first rows show.
 *
 * @param firstLine the line of the header, or of the first row where there is no header
 * @param firstRow the cells on that line
 * @param hasTitle whether there are rows above it, which are left out
 */
record CsvLayout(char separator, int firstLine, List<String> firstRow, boolean hasTitle) {
    /** A comma comes after those that text and numbers seldom hold, and so loses a tie to them. */
    private static final String SEPARATORS = "\t;,|";

    private static final int SAMPLE_ROWS = 100;
    private static final Pattern EXCEL_HINT = Pattern.compile("sep=.?");

    private record Row(int line, List<String> cells, int filled, boolean followsBlank) {}

    /** The first rows under one separator, and the error that ended them early, if any. */
    private record Sample(
            char separator,
            List<Row> rows,
            int width,
            @Nullable DeckleException fault) {
        /** How many rows bear the separator out. */
        long support() {
            return width < 2
                    ? 0
                    : rows.stream().filter(row -> row.cells.size() == width).count();
        }
    }

    /** {@code usual} is the separator that the file's extension stands for. */
    static CsvLayout of(String file, byte[] content, char usual) {
        Sample best = sample(file, content, usual);
        long support = usual == '\t' ? best.support() : 0;
        for (int i = 0; i < SEPARATORS.length(); i++) {
            Sample sample = sample(file, content, SEPARATORS.charAt(i));
            if (sample.support() > support) {
                best = sample;
                support = sample.support();
            }
        }
        if (best.fault != null) {
            throw best.fault;
        } else if (best.rows.isEmpty()) {
            throw VALUE_ERROR.of("%s is empty; a table needs at least a line of column names", file);
        }
        return locate(file, best);
    }

    private static Sample sample(String file, byte[] content, char separator) {
        List<Row> rows = new ArrayList<>();
        try (CsvRows cursor = new CsvRows(file, content, separator)) {
            while (rows.size() < SAMPLE_ROWS && cursor.next()) {
                if (cursor.line() > 1
                        || !EXCEL_HINT.matcher(cursor.cells().get(0)).matches()) {
                    Budget.current().charge(48L * cursor.cells().size());
                    rows.add(new Row(
                            cursor.line(), List.copyOf(cursor.cells()), cursor.filled(), cursor.followsBlank()));
                }
            }
        } catch (DeckleException e) {
            if (!e.kind().isCatchable()) {
                throw e;
            }
            return new Sample(separator, rows, commonestWidth(rows), e);
        }
        return new Sample(separator, rows, commonestWidth(rows), null);
    }

    /** By cells and not by rows, so that a long title does not outweigh a short table. */
    private static int commonestWidth(List<Row> rows) {
        Map<Integer, Integer> cells = new HashMap<>();
        rows.forEach(row -> cells.merge(row.cells.size(), row.cells.size(), Integer::sum));
        return cells.keySet().stream()
                .max(Comparator.<Integer, Integer>comparing(cells::get).thenComparing(Comparator.naturalOrder()))
                .orElse(0);
    }

    private static CsvLayout locate(String file, Sample sample) {
        BitSet used = new BitSet();
        for (Row row : sample.rows) {
            for (int i = 0; row.cells.size() == sample.width && i < sample.width; i++) {
                used.set(i, used.get(i) || !row.cells.get(i).isEmpty());
            }
        }
        int first = 0;
        while (first < sample.rows.size() && !namesAll(sample.rows.get(first), used)) {
            first++;
        }
        if (first == sample.rows.size() || (first > 0 && !isTitle(sample, first, used.cardinality()))) {
            Row row = sample.rows.get(first == sample.rows.size() ? 0 : first - 1);
            throw DataFiles.placed(
                    VALUE_ERROR.of(
                            "this line has %d names, but the table has %d columns; give each column one name on one"
                                    + " line, put an empty line below a title, and quote text that holds '%s'",
                            row.filled, used.cardinality(), sample.separator),
                    file,
                    row.line);
        }
        Row header = sample.rows.get(first);
        return new CsvLayout(sample.separator, header.line, header.cells, first > 0);
    }

    /** The first column may go unnamed, as pandas and R write their row labels. */
    private static boolean namesAll(Row row, BitSet used) {
        return used.stream()
                .allMatch(i ->
                        i == 0 || (i < row.cells.size() && !row.cells.get(i).isEmpty()));
    }

    /** Whether the row above {@code header} is surely not a faulty header, which would make that one data. */
    private static boolean isTitle(Sample sample, int header, int columns) {
        Row above = sample.rows.get(header - 1);
        boolean ownSeparators = above.cells.size() != sample.width;
        return sample.rows.get(header).followsBlank
                || above.cells.get(0).startsWith("#")
                || (above.filled == 1 && !above.cells.get(0).isEmpty())
                || (ownSeparators && 2 * above.filled <= columns);
    }
}
