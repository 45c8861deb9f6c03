package dev.deckle.interpreter.text;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.number.Ints;
import dev.deckle.interpreter.registry.Hook;
import dev.deckle.interpreter.value.DictView;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyException;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySet;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.FloatText;
import java.math.BigInteger;
import java.util.Collections;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Values as text. Containers are written here, so that one walk sees their cycles and stops a brief form early. */
public final class Repr {
    private static final int BRIEF = 80;

    private final TextBuilder out = new TextBuilder();
    private final Budget budget = Budget.current();
    private final Set<Object> open = Collections.newSetFromMap(new IdentityHashMap<>(4));
    private final int limit;

    private Repr(int limit) {
        this.limit = limit;
    }

    public static String of(Object value) {
        if (value instanceof Long) {
            return CodePoints.charged(value.toString());
        }
        return value instanceof Double real
                ? CodePoints.charged(FloatText.repr(real))
                : new Repr(Integer.MAX_VALUE).text(value);
    }

    /** The start of the repr: all of it, or else more than {@code chars} characters. */
    public static String start(Object value, int chars) {
        return new Repr(chars).text(value);
    }

    public static String brief(Object value) {
        String text = start(value, BRIEF);
        text = text.indexOf('\n') < 0 ? text : text.replaceAll("\\s*\\n\\s*", " ");
        return text.length() <= BRIEF ? text : text.substring(0, text.offsetByCodePoints(BRIEF - 2, -1)) + "...";
    }

    public static String str(Object value) {
        Function<Object, String> str =
                value instanceof Number ? null : Py.typeOf(value).hook(Hook.STR);
        return str == null ? of(value) : CodePoints.charged(Budget.deeper(() -> str.apply(value)));
    }

    public static String format(Object value, String spec) {
        if (value instanceof String || value instanceof Number) {
            return FormatSpec.apply(value, spec);
        }
        BiFunction<Object, String, String> format = Py.typeOf(value).hook(Hook.FORMAT);
        if (format != null) {
            return format.apply(value, spec);
        } else if (!spec.isEmpty()) {
            throw Errors.hinted(
                    TYPE_ERROR,
                    "unsupported format string passed to " + Py.typeName(value) + ".__format__",
                    "'" + spec + "' suits a number or a str, not " + brief(value));
        }
        return Py.str(value);
    }

    /** What a field shows after {@code !r}, {@code !s} or {@code !a}; with no conversion, the value itself. */
    public static Object convert(Object value, String conversion) {
        return switch (conversion) {
            case "" -> value;
            case "r" -> of(value);
            case "s" -> Py.str(value);
            case "a" -> ascii(value);
            default -> throw VALUE_ERROR.of("Unknown conversion specifier %s; use r, s or a", conversion);
        };
    }

    /** The repr with every character outside ASCII escaped. */
    public static String ascii(Object value) {
        TextBuilder text = new TextBuilder();
        of(value).codePoints().forEach(c -> text.append(c < 0x80 ? CodePoints.character(c) : escape(c)));
        return text.toString();
    }

    private String text(Object value) {
        write(value);
        return out.toString();
    }

    private void write(Object value) {
        if (value instanceof String text) {
            quote(text, false);
        } else if (value instanceof Bytes bytes) {
            out.append("b");
            quote(new String(bytes.array(), 0, Math.min(bytes.length(), limit), ISO_8859_1), true);
        } else if (value instanceof Double real) {
            out.append(FloatText.repr(real));
        } else if (value instanceof Boolean flag) {
            out.append(flag ? "True" : "False");
        } else if (value instanceof BigInteger big) {
            writeBig(big);
        } else if (value instanceof Long || value == NONE) {
            out.append(value.toString());
        } else if (value instanceof PyList) {
            writeItems(value, "[", value, "]");
        } else if (value instanceof PyTuple tuple && tuple.naming() != null) {
            writeItems(value, tuple.naming().typeName() + "(", value, ")");
        } else if (value instanceof PyTuple tuple) {
            writeItems(value, "(", value, tuple.size() == 1 ? ",)" : ")");
        } else if (value instanceof PyDict dict) {
            writeDict(dict);
        } else if (value instanceof PySet set) {
            writeSet(set);
        } else if (value instanceof DictView view) {
            writeItems(value, view.typeName() + "([", view.pyIterator(false), "])");
        } else if (value instanceof PySlice slice) {
            writeItems(value, "slice(", PyTuple.of(slice.start(), slice.stop(), slice.step()), ")");
        } else if (value instanceof PyException error) {
            writeItems(value, error.kind().pythonName() + "(", error.arguments(), ")");
        } else {
            Function<Object, String> repr = Py.typeOf(value).hook(Hook.REPR);
            out.append(repr == null ? "<" + Py.typeName(value) + " object>" : Budget.deeper(() -> repr.apply(value)));
        }
    }

    private void writeBig(BigInteger value) {
        if (limit == BRIEF && value.bitLength() > 1000) {
            out.append("<an int of about " + Math.round(value.bitLength() * Math.log10(2)) + " digits>");
        } else {
            out.append(Ints.digits(value, 10));
        }
    }

    private void writeDict(PyDict dict) {
        PyTuple arguments = dict.reprArguments();
        if (arguments == null) {
            writeItems(dict, "{", new DictView(dict, DictView.Part.ITEMS), "}");
        } else {
            writeItems(dict, Py.typeName(dict) + "(", arguments, ")");
        }
    }

    private void writeSet(PySet set) {
        if (set.size() == 0) {
            out.append(set.isFrozen() ? "frozenset()" : "set()");
        } else {
            writeItems(set, set.isFrozen() ? "frozenset({" : "{", set.pyIterator(), set.isFrozen() ? "})" : "}");
        }
    }

    private void writeItems(Object container, String opening, Object items, String closing) {
        out.append(opening);
        if (!open.add(container)) {
            out.append("...").append(closing.replace(",", ""));
            return;
        }
        budget.enter();
        try {
            int index = 0;
            for (Object item : Py.iterate(items)) {
                if (out.length() > limit) {
                    break;
                }
                out.append(index == 0 ? "" : ", ");
                if (container instanceof PyTuple tuple && tuple.naming() != null) {
                    out.append(tuple.naming().fields().get(index)).append("=");
                }
                index++;
                if (container.getClass() == PyDict.class && item instanceof PyTuple entry) {
                    write(entry.get(0));
                    out.append(": ");
                    write(entry.get(1));
                } else {
                    write(item);
                }
            }
        } finally {
            budget.leave();
        }
        open.remove(container);
        out.append(closing);
    }

    private void quote(String whole, boolean bytes) {
        String text = whole.length() > limit ? whole.substring(0, limit) : whole;
        char quote = text.indexOf('\'') >= 0 && text.indexOf('"') < 0 ? '"' : '\'';
        out.appendCodePoint(quote);
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            if (c == quote || c == '\\') {
                out.append("\\").appendCodePoint(c);
            } else if (c < 0x7f ? c >= ' ' : !bytes && isPrintable(c)) {
                out.appendCodePoint(c);
            } else {
                budget.poll();
                out.append(c == '\n' ? "\\n" : c == '\r' ? "\\r" : c == '\t' ? "\\t" : escape(c));
            }
        }
        out.appendCodePoint(quote);
    }

    /** The character as a backslash and hexadecimal digits. */
    public static String escape(int c) {
        String digits = HexFormat.of().toHexDigits(c);
        return c < 0x100 ? "\\x" + digits.substring(6) : c < 0x10000 ? "\\u" + digits.substring(4) : "\\U" + digits;
    }

    public static boolean isPrintable(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.PRIVATE_USE,
                    Character.UNASSIGNED,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR,
                    Character.SPACE_SEPARATOR -> c == ' ';
            default -> true;
        };
    }
}
