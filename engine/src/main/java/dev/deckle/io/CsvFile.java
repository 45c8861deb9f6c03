package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.io.CellText.Meaning;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A CSV or TSV file: records named by its header, or a matrix if it has numbers alone. A column's last cell can change
 * what its first one means, and then the file is read twice.
 */
final class CsvFile {
    private static final Pattern TOTAL = Pattern.compile("(?i)((grand )?totals?|sum):?");
    private static final Pattern YEAR = Pattern.compile("(1[89]|2[01])\\d\\d");

    private final String name;
    private final byte[] content;
    private final CsvLayout layout;
    private final boolean hasHeader;
    private final List<CsvField> fields = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private int rowCount;
    private int lastLine;
    private String lastLabel = "";

    private CsvFile(String name, byte[] content, char usualSeparator) {
        this.name = name;
        this.content = content;
        this.layout = CsvLayout.of(name, content, usualSeparator);
        this.hasHeader = isHeader(layout.firstRow());
    }

    static Loaded read(String name, byte[] content, char usualSeparator) {
        CsvFile file = new CsvFile(name, content, usualSeparator);
        try (Budget.Hold ignored = Budget.current().hold(file.fields)) {
            return file.read();
        }
    }

    /** A row of numbers and gaps is data, but for an unnamed first column: pandas writes a matrix so. */
    private static boolean isHeader(List<String> row) {
        return row.get(0).isEmpty()
                || row.stream().noneMatch(CsvFile::isNumber)
                || row.stream().map(CellText::meaning).anyMatch(cell -> cell == Meaning.TEXT || cell == Meaning.FLAG);
    }

    private static boolean isNumber(String cell) {
        return CellText.meaning(cell).isNumber();
    }

    private Loaded read() {
        if (layout.hasTitle()) {
            notices.add("what is above line " + layout.firstLine() + " was taken for a title, and left out");
        }
        List<String> names = layout.firstRow();
        int expectedRows = Math.min(countLines(), content.length / names.size());
        for (int i = 0; i < names.size(); i++) {
            String given = hasHeader ? CellText.unescape(names.get(i).strip()) : "";
            fields.add(new CsvField(name, given.isEmpty() ? "column_" + (i + 1) : given, expectedRows));
        }
        forEachRow(this::survey);
        List<CsvField> kept = IntStream.range(0, names.size())
                .filter(i -> !names.get(i).isEmpty() || !fields.get(i).isEmpty())
                .mapToObj(fields::get)
                .toList();
        checkHeaderAndTotals(kept);
        Meaning mark = decimalMark();
        kept.forEach(field -> field.decide(mark, layout.separator(), notices));
        Column table = table(kept);
        if (kept.stream().anyMatch(CsvField::guessedWrong)) {
            forEachRow(this::readAgain);
        }
        Object value = hasHeader ? table.build(List.of(RowPartition.uniform(1, rowCount)), false) : matrix(kept);
        notices.addAll(table.notices());
        return new Loaded(value, List.copyOf(notices));
    }

    /** It only sizes the columns, so it need not know of quotes or encodings. */
    private int countLines() {
        int lines = 1;
        for (byte each : content) {
            lines += each == '\n' ? 1 : 0;
        }
        return lines;
    }

    private void forEachRow(Consumer<CsvRows> action) {
        try (CsvRows rows = new CsvRows(name, content, layout.separator())) {
            while (rows.next()) {
                boolean isData = rows.line() >= layout.firstLine() + (hasHeader ? 1 : 0);
                if (isData && (rows.filled() > 0 || fields.size() == 1)) {
                    action.accept(rows);
                }
            }
        }
    }

    private void survey(CsvRows row) {
        List<String> cells = row.cells();
        if (cells.size() != fields.size() && !differsOnlyInEmptyCells(cells)) {
            throw row.fault(VALUE_ERROR.of(
                    "this line has %d fields, but line %d has %d; %s",
                    cells.size(),
                    layout.firstLine(),
                    fields.size(),
                    cells.size() > fields.size()
                            ? "put quotes around text that holds '" + layout.separator() + "'"
                            : "field '" + fields.get(cells.size()).name() + "' is the first that it lacks. Write a"
                                    + " separator for each empty field, or remove the line if it is not data"));
        }
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).survey(i < cells.size() ? cells.get(i) : "", row.line());
        }
        rowCount++;
        lastLine = row.line();
        lastLabel = cells.get(0);
    }

    private boolean differsOnlyInEmptyCells(List<String> cells) {
        List<String> longer = cells.size() > fields.size() ? cells : layout.firstRow();
        return longer.stream().skip(Math.min(cells.size(), fields.size())).allMatch(String::isEmpty);
    }

    private void checkHeaderAndTotals(List<CsvField> kept) {
        List<CsvField> numeric = kept.stream().filter(CsvField::isMostlyNumbers).toList();
        if (hasHeader ? namesAreData() : numeric.size() < kept.size() || mayBeOneColumn()) {
            throw atHeader(VALUE_ERROR.of(
                    "this line has numbers where the column names should be; put a line of names above the data, or if"
                            + " these are names, put ' before each%s",
                    mayBeOneColumn() ? ", or if this is one column with decimal commas, write them as points" : ""));
        } else if (TOTAL.matcher(lastLabel).matches() && rowCount > 1 && !numeric.isEmpty()) {
            throw DataFiles.placed(
                    VALUE_ERROR.of(
                            "this last line looks like totals, which are not data; remove it, or change its label"),
                    name,
                    lastLine);
        }
    }

    /** Columns may be named by years, or be counted; other numbers over numbers are a first row of data. */
    private boolean namesAreData() {
        List<String> names = IntStream.range(0, fields.size())
                .filter(i -> fields.get(i).isMostlyNumbers())
                .mapToObj(layout.firstRow()::get)
                .toList();
        List<String> numbers = names.stream().filter(CsvFile::isNumber).toList();
        boolean years = numbers.size() > 1 && numbers.stream().allMatch(YEAR.asMatchPredicate());
        boolean cornered = layout.firstRow().get(0).isEmpty();
        boolean labelled = cornered && !fields.get(0).isMostlyNumbers();
        boolean counted = (cornered || numbers.size() < names.size())
                && IntStream.of(0, 1)
                        .anyMatch(first -> IntStream.range(0, numbers.size())
                                .allMatch(i -> numbers.get(i).equals(Integer.toString(first + i))));
        return 2 * numbers.size() > names.size() && !years && !labelled && !counted;
    }

    /** A name above lines like 1,5 is not surely a title above two columns. */
    private boolean mayBeOneColumn() {
        return layout.hasTitle() && layout.separator() == ',' && fields.size() == 2 && !hasHeader;
    }

    private @Nullable Meaning decimalMark() {
        boolean point = fields.stream().anyMatch(field -> field.shows(Meaning.POINT));
        boolean comma = fields.stream().anyMatch(field -> field.shows(Meaning.COMMA));
        return point == comma ? null : point ? Meaning.POINT : Meaning.COMMA;
    }

    private Column table(List<CsvField> kept) {
        Column table = new Column();
        Cells.Records records = table.as(Cells.Records.class, Cells.Records::new);
        for (CsvField field : kept) {
            if (records.fields().put(field.name(), field.column()) != null) {
                throw atHeader(
                        VALUE_ERROR.of("two columns are named '%s'; rename one", JsonSyntax.brief(field.name())));
            }
        }
        records.endRows(rowCount);
        return table;
    }

    private void readAgain(CsvRows row) {
        List<String> cells = row.cells();
        for (int i = 0; i < fields.size(); i++) {
            try {
                if (fields.get(i).guessedWrong()) {
                    fields.get(i).readAgain(i < cells.size() ? cells.get(i) : "");
                }
            } catch (DeckleException e) {
                throw e.kind().isCatchable()
                        ? row.fault(e.within("field '" + fields.get(i).name() + "'"))
                        : e;
            }
        }
    }

    private Tensor matrix(List<CsvField> columns) {
        Numbers all = Numbers.expecting(Sizes.checked((long) rowCount * columns.size()));
        List<Buffer> buffers = new ArrayList<>();
        for (CsvField field : columns) {
            if (!(field.column().cells() instanceof Numbers numbers)) {
                throw atHeader(VALUE_ERROR.of(
                        "%s; put a line of column names above the data", notices.get(notices.size() - 1)));
            }
            buffers.add(numbers.toBuffer());
        }
        for (int row = 0; row < rowCount; row++) {
            for (Buffer buffer : buffers) {
                all.add(buffer, row);
            }
        }
        notices.add("the file has numbers and no column names, so it is a dense tensor");
        return Tensor.of(columns.size() == 1 ? Shape.of(rowCount) : Shape.of(rowCount, columns.size()), all.toBuffer());
    }

    private DeckleException atHeader(DeckleException fault) {
        return DataFiles.placed(fault, name, layout.firstLine());
    }
}
