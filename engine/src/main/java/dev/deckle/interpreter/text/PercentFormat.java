package dev.deckle.interpreter.text;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.number.Floats;
import dev.deckle.interpreter.protocol.Conversions;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code template % values}, for str and, one char to a byte, for bytes. */
public final class PercentFormat {
    private static final Pattern FIELD =
            Pattern.compile("%(?:\\(([^)]*+)\\))?([-+ #0]*+)(\\*|\\d*+)(?:\\.(\\*|\\d*+))?[hlL]?(.)?", Pattern.DOTALL);

    private final Object values;
    private final List<Object> positional;
    private final boolean bytes;
    private int used;

    private PercentFormat(Object values, boolean bytes) {
        this.values = values;
        this.positional = values instanceof PyTuple tuple ? tuple : List.of(values);
        this.bytes = bytes;
    }

    public static String apply(String template, Object values, boolean bytes) {
        return new PercentFormat(values, bytes).fill(template);
    }

    private String fill(String template) {
        TextBuilder out = new TextBuilder();
        Matcher field = FIELD.matcher(template);
        int from = 0;
        for (; field.find(); from = field.end()) {
            Budget.current().poll(field.end() - from);
            out.append(template, from, field.start()).append(field.group().equals("%%") ? "%" : convert(field));
        }
        if (used < positional.size() && !(values instanceof PyDict || values instanceof PyList)) {
            throw Errors.hinted(
                    TYPE_ERROR,
                    "not all arguments converted during string formatting",
                    "the template takes " + used + " and was given " + positional.size());
        }
        return out.append(template, from, template.length()).toString();
    }

    private Object next() {
        if (used == positional.size()) {
            throw Errors.hinted(
                    TYPE_ERROR,
                    "not enough arguments for format string",
                    "give a tuple with a value for each %, and write %% for a percent sign");
        }
        return positional.get(used++);
    }

    private int count(String part) {
        return part.equals("*") ? Math.max(-Integer.MAX_VALUE, Py.intIndex(next())) : FormatSpec.count(part);
    }

    private String convert(Matcher field) {
        if (field.group(5) == null) {
            throw Errors.hinted(VALUE_ERROR, "incomplete format", "write %% for a percent sign");
        }
        String flags = field.group(2);
        int width = count(field.group(3));
        int precision = field.group(4) == null ? -1 : Math.max(0, count(field.group(4)));
        char type = field.group(5).charAt(0);
        Object value = field.group(1) == null ? next() : named(field.group(1));
        boolean left = flags.contains("-") || width < 0;
        if ("srac".indexOf(type) >= 0 || (bytes && type == 'b')) {
            return new FormatSpec(
                            ' ',
                            left ? '<' : '>',
                            FormatSpec.UNSET,
                            false,
                            false,
                            false,
                            Math.abs(width),
                            FormatSpec.UNSET,
                            type == 'c' ? -1 : precision,
                            's')
                    .text(text(value, type));
        }
        boolean integral = "diuoxX".indexOf(type) >= 0;
        if (!integral && "eEfFgG".indexOf(type) < 0) {
            throw Errors.hinted(
                    VALUE_ERROR,
                    String.format(
                            Locale.ROOT,
                            "unsupported format character '%c' (0x%x) at index %d",
                            type,
                            (int) type,
                            field.start(5)),
                    "write %% for a percent sign");
        }
        boolean zeros = flags.contains("0") && !left;
        FormatSpec spec = new FormatSpec(
                zeros ? '0' : ' ',
                left ? '<' : FormatSpec.UNSET,
                flags.contains("+") ? '+' : flags.contains(" ") ? ' ' : FormatSpec.UNSET,
                false,
                flags.contains("#"),
                zeros,
                Math.abs(width),
                FormatSpec.UNSET,
                integral ? -1 : precision,
                type == 'i' || type == 'u' ? 'd' : type);
        return integral ? spec.integer(integer(value, type), precision) : spec.real(Py.toDouble(value));
    }

    private Object named(String key) {
        if (!(values instanceof PyDict)) {
            throw TYPE_ERROR.of("format requires a mapping");
        }
        return Py.getItem(values, bytes ? Codecs.fromLatin(key) : key);
    }

    private static Number integer(Object value, char type) {
        Number number = Conversions.number(value);
        boolean decimal = "diu".indexOf(type) >= 0;
        if (number == null || (number instanceof Double && !decimal)) {
            throw TYPE_ERROR.of(
                    "%%%c format: %s is required, not %s",
                    type, decimal ? "a real number" : "an integer", Py.typeName(value));
        }
        return number instanceof Double real ? Floats.truncate(real) : number;
    }

    private String text(Object value, char type) {
        if (type == 'r' || type == 'a') {
            return Repr.convert(value, bytes ? "a" : String.valueOf(type)).toString();
        } else if (type == 'c' && Py.isIndex(value)) {
            return CodePoints.checkedCharacter(Py.index(value));
        } else if (bytes && !(value instanceof Bytes)) {
            throw TYPE_ERROR.of("%%b requires a bytes-like object, not '%s'", Py.typeName(value));
        }
        String text = bytes ? Codecs.toLatin((Bytes) value) : Py.str(value);
        if (type == 'c' && (value instanceof Number || CodePoints.of(text).length() != 1)) {
            throw TYPE_ERROR.of("%%c requires int or char");
        }
        return text;
    }
}
