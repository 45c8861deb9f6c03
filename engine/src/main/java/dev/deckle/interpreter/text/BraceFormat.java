package dev.deckle.interpreter.text;

import static dev.deckle.runtime.ErrorKind.INDEX_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.base.CharMatcher;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.runtime.Budget;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code template.format(...)}. */
public final class BraceFormat {
    private static final Pattern FIELD =
            Pattern.compile("((?:[^!:\\[]++|\\[[^\\]]*+\\])*+)(?:!(.))?(?::(.*+))?", Pattern.DOTALL);
    private static final Pattern STEP = Pattern.compile("\\.([^.\\[]++)|\\[([^\\]]++)\\]");
    private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');

    private final List<Object> positional;
    private final Object named;
    private int automatic;
    private boolean numbered;

    private BraceFormat(List<Object> positional, Object named) {
        this.positional = positional;
        this.named = named;
    }

    public static String apply(String template, List<Object> positional, Object named) {
        return new BraceFormat(positional, named).fill(template, 0);
    }

    private String fill(String template, int depth) {
        TextBuilder out = new TextBuilder();
        int from = 0;
        int at = 0;
        while (at < template.length()) {
            char c = template.charAt(at++);
            if (c != '{' && c != '}') {
                continue;
            }
            out.append(template, from, at - 1);
            if (at < template.length() && template.charAt(at) == c) {
                from = at++;
            } else if (c == '}') {
                throw Errors.hinted(VALUE_ERROR, "Single '}' encountered in format string", "write }} for a brace");
            } else {
                from = fieldEnd(template, at);
                out.append(field(template.substring(at, from - 1), depth));
                at = from;
            }
        }
        return out.append(template, from, template.length()).toString();
    }

    private static int fieldEnd(String template, int start) {
        int open = 1;
        for (int at = start; at < template.length(); at++) {
            open += template.charAt(at) == '{' ? 1 : template.charAt(at) == '}' ? -1 : 0;
            if (open == 0) {
                return at + 1;
            }
        }
        throw Errors.hinted(VALUE_ERROR, "expected '}' before end of string", "write {{ for a brace");
    }

    private String field(String field, int depth) {
        Budget.current().poll(8L + field.length());
        Matcher parts = FIELD.matcher(field);
        if (depth == 2 || !parts.matches()) {
            throw VALUE_ERROR.of(
                    "the field %s is not of the form {name!conversion:format}", Py.brief("{" + field + "}"));
        }
        Object value = Repr.convert(value(parts.group(1)), Objects.toString(parts.group(2), ""));
        return Py.format(value, parts.group(3) == null ? "" : fill(parts.group(3), depth + 1));
    }

    private Object value(String path) {
        int found = CharMatcher.anyOf(".[").indexIn(path);
        int at = found < 0 ? path.length() : found;
        Object value = argument(path.substring(0, at));
        for (Matcher step = STEP.matcher(path); at < path.length(); at = step.end()) {
            if (!step.region(at, path.length()).lookingAt()) {
                throw VALUE_ERROR.of("only .name and [key] may follow the name in the field %s", Py.brief(path));
            }
            String key = step.group(2);
            value = key == null
                    ? Py.getAttribute(value, step.group(1))
                    : Py.getItem(value, DIGITS.matchesAllOf(key) ? (Object) (long) FormatSpec.count(key) : key);
        }
        return value;
    }

    private Object argument(String name) {
        if (!DIGITS.matchesAllOf(name)) {
            return Py.getItem(named, name);
        }
        int index = name.isEmpty() ? automatic++ : FormatSpec.count(name);
        numbered |= !name.isEmpty();
        if (numbered && automatic > 0) {
            throw VALUE_ERROR.of("cannot mix {} with numbered fields such as {0}; number all of them or none");
        } else if (index >= positional.size()) {
            throw Errors.hinted(
                    INDEX_ERROR,
                    "Replacement index " + index + " out of range for positional args tuple",
                    "format() was given " + positional.size());
        }
        return positional.get(index);
    }
}
