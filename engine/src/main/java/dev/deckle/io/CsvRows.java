package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.FormatSchema;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.dataformat.csv.CsvFactory;
import tools.jackson.dataformat.csv.CsvReadFeature;
import tools.jackson.dataformat.csv.CsvSchema;

/** A cursor over the rows of a delimited file that are not blank. */
final class CsvRows implements AutoCloseable {
    private static final int MAX_COLUMNS = 100_000;

    private static final CsvFactory FACTORY = CsvFactory.builder()
            .enable(CsvReadFeature.TRIM_SPACES, CsvReadFeature.EMPTY_UNQUOTED_STRING_AS_NULL)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(JsonSyntax.LONGEST_TEXT)
                    .build())
            .build();

    private final String file;
    private final JsonParser parser;
    private final Budget budget = Budget.current();
    private final List<String> cells = new ArrayList<>();
    private int line;
    private int nextLine = 1;
    private int filled;
    private boolean followsBlank;

    CsvRows(String file, byte[] content, char separator) {
        CsvSchema schema = CsvSchema.emptySchema().withColumnSeparator(separator);
        this.file = file;
        try {
            this.parser = FACTORY.createParser(
                    new ObjectReadContext.Base() {
                        @Override
                        public FormatSchema getSchema() {
                            return schema;
                        }
                    },
                    content);
        } catch (JacksonException e) {
            throw notUnicode();
        }
    }

    /** Moves to the next row, and tells whether there is one. */
    boolean next() {
        followsBlank = false;
        try {
            for (line = nextLine; parser.nextToken() != null; line = nextLine) {
                if (readRow()) {
                    return true;
                }
                followsBlank = true;
            }
            return false;
        } catch (JacksonIOException e) {
            throw notUnicode();
        } catch (StreamConstraintsException e) {
            throw fault(VALUE_ERROR.of(
                    "field %d has over %,d characters; check that its quote is closed",
                    cells.size() + 1, JsonSyntax.LONGEST_TEXT));
        } catch (JacksonException e) {
            throw fault(VALUE_ERROR.of(
                    "field %d has a quote that is not closed, or text after its closing quote;"
                            + " within quotes, a quote is written twice",
                    cells.size() + 1));
        }
    }

    private boolean readRow() {
        cells.clear();
        filled = 0;
        nextLine++;
        boolean quotedEmpty = false;
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            String cell = token == JsonToken.VALUE_STRING ? parser.getString() : "";
            budget.poll(1 + (cell.length() >> 4));
            if (cells.size() == MAX_COLUMNS) {
                throw fault(LIMIT_EXCEEDED.of("a table can have at most %,d columns", MAX_COLUMNS));
            }
            cells.add(cell);
            filled += cell.isEmpty() ? 0 : 1;
            quotedEmpty = cell.isEmpty() && token == JsonToken.VALUE_STRING;
            for (int at = cell.indexOf('\n'); at >= 0; at = cell.indexOf('\n', at + 1)) {
                nextLine++;
            }
        }
        // "" on a line of its own is how a table of one column writes empty text.
        return filled > 0 || (quotedEmpty && cells.size() == 1);
    }

    /** The current row, which {@link #next} overwrites. */
    List<String> cells() {
        return cells;
    }

    /** How many of its cells are not empty. */
    int filled() {
        return filled;
    }

    /** The line on which it starts. */
    int line() {
        return line;
    }

    boolean followsBlank() {
        return followsBlank;
    }

    /** {@code fault}, placed on the current row. */
    DeckleException fault(DeckleException fault) {
        return DataFiles.placed(fault, file, line);
    }

    private DeckleException notUnicode() {
        return VALUE_ERROR.of("%s is not UTF-8 text; save it as UTF-8, which spreadsheets call \"CSV UTF-8\"", file);
    }

    @Override
    public void close() {
        parser.close();
    }
}
