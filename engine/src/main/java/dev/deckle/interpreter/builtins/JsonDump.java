package dev.deckle.interpreter.builtins;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.collect.Sets;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.text.CodePoints;
import dev.deckle.interpreter.text.TextBuilder;
import dev.deckle.interpreter.value.DictView;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One call of {@code json.dumps}, whose spacing and escapes are CPython's. */
final class JsonDump {
    private final Arguments options;
    private final @Nullable String indent;
    private final String comma;
    private final String colon;
    private final boolean ascii;
    private final TextBuilder out = new TextBuilder();
    private final Set<Object> open = Sets.newIdentityHashSet();
    private final Budget budget = Budget.current();

    private JsonDump(Arguments options) {
        this.options = options;
        this.indent = options.orNull(
                "indent", given -> given instanceof String text ? text : CodePoints.repeat(" ", Py.index(given)));
        List<String> separators = options.isNone("separators")
                ? List.of(indent == null ? ", " : ",", ": ")
                : options.asList("separators", String.class);
        if (separators.size() != 2) {
            throw VALUE_ERROR.of("separators must be a pair, such as (',', ':')");
        }
        this.comma = separators.get(0);
        this.colon = separators.get(1);
        this.ascii = options.asBoolean("ensure_ascii");
    }

    static String of(Arguments args) {
        JsonDump dump = new JsonDump(args);
        dump.write(args.get(0), 0);
        return dump.out.toString();
    }

    private void write(Object value, int level) {
        budget.poll();
        String word = word(value);
        if (word != null) {
            out.append(word);
        } else if (value instanceof String text) {
            quote(text);
        } else if (!open.add(value)) {
            throw VALUE_ERROR.of("Circular reference detected");
        } else {
            budget.enter();
            try {
                writeComposite(value, level);
            } finally {
                budget.leave();
            }
            open.remove(value);
        }
    }

    /** The text of None, a bool or a number; otherwise null. */
    private @Nullable String word(Object value) {
        if (value == NONE || value instanceof Boolean) {
            return value == NONE ? "null" : value.toString();
        } else if (!Py.typeOf(0.0).isInstance(value)) {
            return value instanceof Number ? Py.repr(value) : null;
        }
        double real = Py.toDouble(value);
        if (!Double.isFinite(real) && !options.asBoolean("allow_nan")) {
            throw VALUE_ERROR.of("Out of range float values are not JSON compliant");
        }
        return Double.isFinite(real) ? Py.repr(real) : Double.toString(real);
    }

    private void writeComposite(Object value, int level) {
        if (value instanceof PySequence items) {
            writeItems("[", items, "]", level);
        } else if (value instanceof PyDict dict) {
            Object entries = new DictView(dict, DictView.Part.ITEMS);
            writeItems(
                    "{",
                    options.asBoolean("sort_keys") ? PyList.wrap(Sorting.sorted(entries, null, false)) : entries,
                    "}",
                    level);
        } else if (options.isNone("default")) {
            throw Errors.hinted(
                    TYPE_ERROR,
                    "Object of type " + Py.typeName(value) + " is not JSON serializable",
                    "convert it first, as with .numpy().tolist(), .to_list() or .to_pyval()");
        } else {
            write(Py.call(options.get("default"), value), level);
        }
    }

    private void writeItems(String opening, Object items, String closing, int level) {
        out.append(opening);
        boolean any = false;
        for (Object item : Py.iterate(items)) {
            out.append(any ? comma : "");
            any = true;
            newLine(level + 1);
            if (opening.equals("{") && item instanceof PyTuple entry) {
                quote(key(entry.get(0)));
                out.append(colon);
                write(entry.get(1), level + 1);
            } else {
                write(item, level + 1);
            }
        }
        if (any) {
            newLine(level);
        }
        out.append(closing);
    }

    private String key(Object key) {
        String text = key instanceof String same ? same : word(key);
        if (text == null) {
            throw TYPE_ERROR.of("keys must be str, int, float, bool or None, not %s", Py.typeName(key));
        }
        return text;
    }

    private void newLine(int level) {
        if (indent != null) {
            out.append("\n").append(CodePoints.repeat(indent, level));
        }
    }

    private void quote(String text) {
        out.append("\"");
        for (int i = 0; i < text.length(); i++) {
            budget.poll();
            char c = text.charAt(i);
            int simple = "\"\\\b\f\n\r\t".indexOf(c);
            if (simple >= 0) {
                out.append("\\").appendCodePoint("\"\\bfnrt".charAt(simple));
            } else if (c < ' ' || (ascii && c > '~')) {
                out.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                out.appendCodePoint(c);
            }
        }
        out.append("\"");
    }
}
