package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.RowPartition;
import java.util.List;
import java.util.function.Supplier;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Reads plain JSON into columns in one pass. Lists of equal lengths give a dense tensor, other lists a ragged one, and
 * objects a structured tensor with the shapes that {@code from_pyval} gives. Numbers are int64 or float64.
 */
public final class JsonColumns {
    /** Objects that share few keys would make a table of gaps, of a size quadratic in the text's. */
    private static final int FREE_GAPS = 1_000_000;

    private static final int GAPS_PER_VALUE = 100;

    private final JsonParser parser;
    private final boolean fillsGaps;
    private final Budget budget = Budget.current();
    private final Column root = new Column();
    private long gapsLeft = FREE_GAPS;

    private JsonColumns(JsonParser parser, boolean fillsGaps) {
        this.parser = parser;
        this.fillsGaps = fillsGaps;
    }

    /** The value at the parser's current token. A null or a missing field is refused, since nobody would be told. */
    public static Object read(JsonParser parser) {
        return new JsonColumns(parser, false).read().value();
    }

    static Loaded fillingGaps(JsonParser parser) {
        return new JsonColumns(parser, true).read();
    }

    /** As {@link #fillingGaps}, for the list of all values from the current one on. */
    static Loaded sequence(JsonParser parser) {
        JsonColumns columns = new JsonColumns(parser, true);
        return columns.read(() -> {
            for (JsonToken token = parser.currentToken(); token != null; token = parser.nextToken()) {
                columns.add(columns.root, token);
            }
            return columns.sequenceLevels();
        });
    }

    /** A list of records that is alone in its file is the sequence itself, saved under the wrong extension. */
    private List<RowPartition> sequenceLevels() {
        boolean wrapped = root.size() == 1
                && root.cells() instanceof Cells.Lists lists
                && lists.items().cells() instanceof Cells.Records;
        return wrapped ? List.of() : List.of(RowPartition.uniform(1, root.size()));
    }

    private Loaded read() {
        return read(() -> {
            add(root, parser.currentToken());
            return List.of();
        });
    }

    /** {@code fill} fills the root, and gives the dimensions that are outside it. */
    private Loaded read(Supplier<List<RowPartition>> fill) {
        try (Budget.Hold ignored = budget.hold(root)) {
            return new Loaded(root.build(fill.get(), true), root.notices());
        } catch (DeckleException e) {
            throw JsonSyntax.atPath(e, parser);
        }
    }

    private void add(Column column, JsonToken token) {
        budget.poll();
        gapsLeft += GAPS_PER_VALUE;
        switch (token) {
            case VALUE_NULL -> addGaps(column, 1, "found null");
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> addNumber(column);
            case VALUE_STRING -> addText(column);
            case VALUE_TRUE, VALUE_FALSE ->
                cells(column, Cells.Flags.class, Cells.Flags::new).add(token == JsonToken.VALUE_TRUE);
            case START_ARRAY -> addList(cells(column, Cells.Lists.class, Cells.Lists::new));
            default -> addRecord(cells(column, Cells.Records.class, Cells.Records::new));
        }
    }

    private <C extends Cells> C cells(Column column, Class<C> kind, Supplier<C> create) {
        Cells cells = column.cellsOr(create);
        if (!kind.isInstance(cells)) {
            throw VALUE_ERROR.of(
                    "found %s where earlier values are %s; a tensor's values are all of one kind and one depth",
                    JsonSyntax.describe(parser), cells.plural());
        }
        return kind.cast(cells);
    }

    private void addNumber(Column column) {
        if (column.cells() instanceof Cells.Texts texts && texts.couldBeNumbers()) {
            column.replace(texts.asNumbers());
        }
        Numbers numbers = cells(column, Numbers.class, Numbers::new);
        if (parser.currentToken() == JsonToken.VALUE_NUMBER_FLOAT) {
            numbers.add(JsonSyntax.decimal(parser));
        } else if (parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
            numbers.add(parser.getBigIntegerValue());
        } else {
            numbers.add(parser.getLongValue());
        }
    }

    private void addText(Column column) {
        Double number = JsonSyntax.nonFinite(parser.getString());
        if (number != null && column.cells() instanceof Numbers numbers) {
            numbers.add(number);
        } else {
            cells(column, Cells.Texts.class, Cells.Texts::new).add(JsonSyntax.utf8(parser), number != null);
        }
    }

    private void addList(Cells.Lists lists) {
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            add(lists.items(), token);
        }
        lists.endRow();
    }

    private void addRecord(Cells.Records records) {
        int before = records.size();
        int given = 0;
        for (String name = parser.nextName(); name != null; name = parser.nextName(), given++) {
            Column field = records.field(name);
            if (field.size() > before) {
                throw VALUE_ERROR.of(
                        "this object has the key \"%s\" twice; remove or rename one", JsonSyntax.brief(name));
            } else if (field.size() < before) {
                addGaps(field, before, "earlier objects lack this field");
            }
            add(field, parser.nextToken());
        }
        if (given < records.fields().size()) {
            records.fields().forEach((name, field) -> {
                if (field.size() == before) {
                    addGaps(
                            field,
                            1,
                            fillsGaps ? "" : "this object lacks the field \"" + JsonSyntax.brief(name) + "\"");
                }
            });
        }
        records.endRows(1);
    }

    private void addGaps(Column column, int count, String what) {
        if (!fillsGaps) {
            throw VALUE_ERROR.of("%s, but a tensor has no gaps; give a value, such as \"NaN\" for a number", what);
        }
        gapsLeft -= count;
        if (gapsLeft < 0) {
            throw VALUE_ERROR.of("the objects share so few keys that over 99%% of the table would be gaps;"
                    + " write keys that are data as values, as in {\"key\": ..., \"value\": ...}");
        }
        column.addGaps(count);
    }
}
