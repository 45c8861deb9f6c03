package dev.deckle.notebook;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.number.Ints;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A line such as {@code n = 3  #@param {type: "integer"}}, which the page shows as a control.
 *
 * @param code the value as it is written
 * @param value what {@code code} stands for, if it is a plain number, string or bool
 */
public record Param(String name, String code, @Nullable Object value, Place place, Control control) {
    /**
     * Where the code of the value is.
     *
     * @param line counted from 1
     * @param lineStart the line's offset in the source
     * @param from an offset in the line, as is {@code to}
     */
    public record Place(int line, int lineStart, int from, int to) {}

    /** How the value is chosen. */
    public sealed interface Control {}

    /** A box, or for a bool a switch. */
    public enum Field implements Control {
        NUMBER,
        INTEGER,
        BOOLEAN,
        STRING,
        RAW;

        /** As a comment spells it. */
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A number dragged through a range. */
    public record Slider(double min, double max, double step) implements Control {}

    /**
     * One of a list.
     *
     * @param raw whether the options are code, rather than strings
     */
    public record Dropdown(List<Option> options, boolean raw, boolean allowInput) implements Control {}

    /** A choice of a dropdown, with the code that it puts in the cell. */
    public record Option(String label, String code) {}

    /** The value that {@code input} gives this parameter, or an error if its control takes no such value. */
    public Object accept(Object input) {
        if (control instanceof Slider || control == Field.NUMBER) {
            require(input instanceof Number, "a number", input);
            // JSON does not tell 2 from 2.0, and TensorFlow does.
            return value instanceof Double ? (Object) ((Number) input).doubleValue() : input;
        } else if (control == Field.INTEGER) {
            Object whole = input instanceof Double real && real == real.longValue() ? (Object) real.longValue() : input;
            require(whole instanceof Number && Ints.isInt(whole), "an integer", input);
            return whole;
        } else if (control == Field.BOOLEAN) {
            require(input instanceof Boolean, "true or false", input);
        } else if (control == Field.STRING) {
            require(input instanceof String, "a string", input);
        } else if (control instanceof Dropdown list && !list.raw && !list.allowInput) {
            List<String> labels = list.options.stream().map(Option::label).toList();
            if (!(input instanceof String text && labels.contains(text))) {
                throw VALUE_ERROR.of(
                        "the input '%s' is one of %s, not %s", name, Py.brief(Py.of(labels)), Py.describe(input));
            }
        }
        return input;
    }

    private void require(boolean holds, String what, Object input) {
        if (!holds) {
            throw TYPE_ERROR.of("the input '%s' must be %s, not %s", name, what, Py.describe(input));
        }
    }
}
