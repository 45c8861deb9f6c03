package dev.deckle.io;

import static dev.deckle.io.CellText.Meaning.COMMA;
import static dev.deckle.io.CellText.Meaning.COMMA_OR_THOUSANDS;
import static dev.deckle.io.CellText.Meaning.DIGITS;
import static dev.deckle.io.CellText.Meaning.EMPTY;
import static dev.deckle.io.CellText.Meaning.FLAG;
import static dev.deckle.io.CellText.Meaning.INTEGER;
import static dev.deckle.io.CellText.Meaning.NO_VALUE;
import static dev.deckle.io.CellText.Meaning.POINT;
import static dev.deckle.io.CellText.Meaning.POINT_OR_THOUSANDS;
import static dev.deckle.io.CellText.Meaning.REAL;
import static dev.deckle.io.CellText.Meaning.TEXT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.FormatMethod;
import dev.deckle.io.CellText.Meaning;
import dev.deckle.runtime.DeckleException;
import java.math.BigInteger;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One column of a delimited file. It surveys every cell before it decides what they are. Meanwhile it reads them as its
 * first cell suggests, so they must be read again only where that guess was wrong.
 */
@SuppressWarnings("EnumOrdinal") // The counts live only as long as the reading.
final class CsvField {
    /** Integers with fewer digits are exact in float64. */
    private static final int FLOAT_DIGITS = 16;

    /** With more text than one cell in this many, a column of integers is one of labels. */
    private static final int RARE = 20;

    private static final Pattern AMOUNT =
            Pattern.compile("[-+]?[$€£¥]\\h?-?\\d[\\d.,]*|[-+]?\\d[\\d.,]*(\\h?[%$€£¥°]\\p{L}?|\\h[\\p{L}/]{1,4})");

    private record Example(String cell, int line) {
        @Override
        public String toString() {
            return "\"" + JsonSyntax.brief(cell) + "\" on line " + line;
        }
    }

    private enum Reading {
        NUMBERS,
        NUMBERS_WITH_COMMAS,
        FLAGS,
        TEXTS
    }

    private final String file;
    private final String name;
    private final int expectedRows;
    private final int[] counts = new int[Meaning.values().length];
    private final Map<Meaning, Example> firsts = new EnumMap<>(Meaning.class);
    private Column column = new Column();
    private @Nullable Example inexact;
    private boolean markedAsText;
    private @Nullable Reading reading;
    private boolean guessedRight = true;

    CsvField(String file, String name, int expectedRows) {
        this.file = file;
        this.name = name;
        this.expectedRows = expectedRows;
    }

    String name() {
        return name;
    }

    Column column() {
        return column;
    }

    void survey(String cell, int line) {
        ShortNumber number = ShortNumber.of(cell);
        Meaning meaning = number == null ? CellText.meaning(cell) : number.meaning();
        if (counts[meaning.ordinal()]++ == 0) {
            firsts.put(meaning, new Example(cell, line));
        }
        markedAsText |= meaning == TEXT && CellText.isEscaped(cell);
        if (meaning == INTEGER && inexact == null && cell.length() >= FLOAT_DIGITS) {
            inexact = Numbers.isExact(Long.parseLong(CellText.plain(cell, false))) ? null : new Example(cell, line);
        }
        guessedRight = guessedRight && readAsGuessed(cell, meaning, number);
    }

    private boolean readAsGuessed(String cell, Meaning meaning, @Nullable ShortNumber number) {
        Reading suggested = switch (meaning) {
            case EMPTY -> reading;
            case NO_VALUE, INTEGER, REAL -> reading == Reading.NUMBERS_WITH_COMMAS ? reading : Reading.NUMBERS;
            case POINT, POINT_OR_THOUSANDS -> Reading.NUMBERS;
            case COMMA, COMMA_OR_THOUSANDS -> Reading.NUMBERS_WITH_COMMAS;
            case FLAG -> Reading.FLAGS;
            case DIGITS, TEXT -> Reading.TEXTS;
        };
        if (reading == null) {
            reading = suggested;
        } else if (reading != suggested && reading != Reading.TEXTS) {
            return false;
        }
        try {
            if (number != null && reading != Reading.TEXTS) {
                number.addTo(numberCells());
            } else {
                read(cell, meaning);
            }
            return true;
        } catch (DeckleException e) {
            if (e.kind().isCatchable()) {
                return false;
            }
            throw e;
        }
    }

    private int count(Meaning meaning) {
        return counts[meaning.ordinal()];
    }

    private Example first(Meaning meaning) {
        return requireNonNull(firsts.get(meaning));
    }

    private int reals() {
        return count(REAL) + count(POINT) + count(COMMA) + count(POINT_OR_THOUSANDS) + count(COMMA_OR_THOUSANDS);
    }

    private int numbers() {
        return count(INTEGER) + count(DIGITS) + reals();
    }

    private int words() {
        return count(TEXT) + count(FLAG);
    }

    boolean isEmpty() {
        return numbers() + words() + count(NO_VALUE) == 0;
    }

    boolean isMostlyNumbers() {
        return numbers() > 0 && numbers() >= words() && !markedAsText;
    }

    /** Whether its numbers show the file's decimal mark to be {@code mark}, which is POINT or COMMA. */
    boolean shows(Meaning mark) {
        return words() == 0 && count(mark) > 0;
    }

    /** {@code fileMark} is the decimal mark that the rest of the file shows: POINT, COMMA or none. */
    void decide(@Nullable Meaning fileMark, char separator, List<String> notices) {
        Reading guess = reading;
        reading = Reading.TEXTS;
        String whyText = whyNotNumbers();
        if (whyText != null) {
            notices.add("field '" + name + "' is kept as text, " + whyText);
        } else if (isMostlyNumbers() || isEmpty()) {
            reading = hasDecimalCommas(fileMark, separator) ? Reading.NUMBERS_WITH_COMMAS : Reading.NUMBERS;
        } else if (count(FLAG) > 0 && count(TEXT) + numbers() == 0) {
            reading = Reading.FLAGS;
        }
        guessedRight &= guess == null || guess == reading;
        if (!guessedRight) {
            column = new Column();
        }
    }

    /** Whether, after {@link #decide}, every cell must go through {@link #readAgain}. */
    boolean guessedWrong() {
        return !guessedRight;
    }

    /** For a field that a reader might expect to be numbers but is not; it is refused if that looks like a slip. */
    private @Nullable String whyNotNumbers() {
        if (!isMostlyNumbers()) {
            boolean amounts = count(TEXT) > 0
                    && numbers() == 0
                    && first(TEXT).cell.length() < 40
                    && AMOUNT.matcher(first(TEXT).cell).matches();
            return amounts ? "since " + first(TEXT) + " has a unit; for numbers, move the unit to the header" : null;
        } else if (count(DIGITS) > 0) {
            return "since as a number " + first(DIGITS) + " would lose digits";
        } else if (words() > 0) {
            Example word = first(count(TEXT) > 0 ? TEXT : FLAG);
            if (reals() > 0 || words() <= Math.max(1, numbers() / RARE)) {
                throw refuse(
                        word,
                        "is not a number, but %,d of this field's values are; mend it or leave it empty. If the field is"
                                + " text, put ' before one of its numbers",
                        numbers());
            }
            return "since " + word + " is not a number";
        }
        boolean floats = reals() + count(EMPTY) + count(NO_VALUE) > 0;
        return floats && inexact != null
                ? "since gaps or fractions would make it float64, in which " + inexact + " would lose digits"
                : null;
    }

    private boolean hasDecimalCommas(@Nullable Meaning fileMark, char separator) {
        if (count(POINT) > 0 && count(COMMA) > 0) {
            boolean commaIsOdd = count(COMMA) <= count(POINT);
            throw refuse(
                    first(commaIsOdd ? COMMA : POINT),
                    "has another decimal mark than %s; write them all with a point, or all with a comma",
                    first(commaIsOdd ? POINT : COMMA));
        } else if (count(POINT) + count(COMMA) > 0) {
            return count(COMMA) > 0;
        } else if (fileMark != null) {
            return fileMark == COMMA;
        }
        // Semicolons are how a spreadsheet separates fields where a point separates thousands.
        Meaning doubt = count(COMMA_OR_THOUSANDS) > 0 || separator != ';' ? COMMA_OR_THOUSANDS : POINT_OR_THOUSANDS;
        if (count(doubt) > 0) {
            throw refuse(
                    first(doubt),
                    "could have 3 decimals or be in the thousands, and no other number says which; add a 0 to one"
                            + " number's decimals, or take out the thousands separators");
        }
        return false;
    }

    @FormatMethod
    private DeckleException refuse(Example example, String format, Object... arguments) {
        DeckleException fault = VALUE_ERROR.of(
                "\"%s\" %s", JsonSyntax.brief(example.cell), String.format(Locale.ROOT, format, arguments));
        return DataFiles.placed(fault.within("field '" + name + "'"), file, example.line);
    }

    void readAgain(String cell) {
        read(cell, CellText.meaning(cell));
    }

    private void read(String cell, Meaning meaning) {
        if (meaning == EMPTY || (meaning == NO_VALUE && reading != Reading.TEXTS)) {
            column.addGaps(1);
        } else if (reading == Reading.TEXTS) {
            column.as(Cells.Texts.class, Cells.Texts::new).add(CellText.unescape(cell));
        } else if (reading == Reading.FLAGS) {
            column.as(Cells.Flags.class, Cells.Flags::new).add(cell.length() == "true".length());
        } else {
            readNumber(cell, meaning, numberCells());
        }
    }

    private Numbers numberCells() {
        return column.cells() instanceof Numbers numbers
                ? numbers
                : column.as(Numbers.class, () -> Numbers.expecting(expectedRows));
    }

    private void readNumber(String cell, Meaning meaning, Numbers numbers) {
        boolean decimalComma = reading == Reading.NUMBERS_WITH_COMMAS;
        if (meaning != INTEGER && !CellText.isWhole(cell, decimalComma)) {
            numbers.add(CellText.real(cell, decimalComma));
            return;
        }
        String digits = CellText.plain(cell, decimalComma);
        if (digits.length() < FLOAT_DIGITS) {
            numbers.add(Long.parseLong(digits));
        } else {
            numbers.add(new BigInteger(digits));
        }
    }
}
