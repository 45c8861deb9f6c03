package dev.deckle.interpreter.registry;

import static dev.deckle.interpreter.value.None.NONE;

import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Bytes;
import dev.deckle.syntax.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the signature in a declaration. It is the library's own text, so a fault in it is a bug, not a user's error. */
final class SignatureText {
    private static final Pattern INTEGER = Pattern.compile("-?\\d+");
    private static final Pattern FLOAT = Pattern.compile("-?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?");

    private SignatureText() {}

    /** Reads {@code "(a, b=1, *, c=None)"}. */
    static List<Parameter> parameters(String text) {
        List<String> parts = items(text);
        List<Parameter> parameters = new ArrayList<>();
        Parameter.Kind kind = parts.contains("/") ? Parameter.Kind.POSITIONAL_ONLY : Parameter.Kind.ORDINARY;
        for (String part : parts) {
            if (part.equals("/")) {
                kind = Parameter.Kind.ORDINARY;
            } else if (part.startsWith("**")) {
                parameters.add(new Parameter(part.substring(2).intern(), Parameter.Kind.KEYWORDS, null));
            } else if (part.startsWith("*")) {
                kind = Parameter.Kind.KEYWORD_ONLY;
                if (part.length() > 1) {
                    parameters.add(new Parameter(part.substring(1).intern(), Parameter.Kind.REST, null));
                }
            } else {
                String[] sides = part.split("=", 2);
                parameters.add(
                        new Parameter(sides[0].strip().intern(), kind, sides.length == 1 ? null : sides[1].strip()));
            }
        }
        return parameters;
    }

    /** The value of a default: a literal, or a declared name such as {@code tf.float32}. Anything else is None. */
    static Object value(String text, Registry registry) {
        if (text.equals("True") || text.equals("False")) {
            return text.equals("True");
        } else if (INTEGER.matcher(text).matches()) {
            return Long.valueOf(text);
        } else if (FLOAT.matcher(text).matches()) {
            return Double.valueOf(text);
        } else if (text.startsWith("'") || text.startsWith("\"")) {
            return text.substring(1, text.length() - 1).translateEscapes();
        } else if (text.startsWith("b'") || text.startsWith("b\"")) {
            return Bytes.utf8((String) value(text.substring(1), registry));
        } else if (text.startsWith("(") || text.startsWith("[")) {
            // All sessions share a default, so it must not be a list.
            return PyTuple.from(
                    items(text).stream().map(item -> value(item, registry)).toList());
        }
        return registry.find(text).map(Entry::value).orElse(NONE);
    }

    /** What stands between the commas of a bracketed list. */
    private static List<String> items(String bracketed) {
        List<String> items = new ArrayList<>();
        int depth = 0;
        int start = 1;
        char quote = 0;
        for (int i = 0; i < bracketed.length(); i++) {
            char c = bracketed.charAt(i);
            if (quote != 0) {
                quote = c == quote ? 0 : quote;
            } else if (c == '\'' || c == '"') {
                quote = c;
            } else if ("([{".indexOf(c) >= 0) {
                depth++;
            } else if (")]}".indexOf(c) >= 0 ? --depth == 0 : c == ',' && depth == 1) {
                items.add(bracketed.substring(start, i).strip());
                start = i + 1;
            }
        }
        if (depth != 0 || start != bracketed.length()) {
            throw new IllegalArgumentException("unbalanced signature: " + bracketed);
        }
        items.remove("");
        return items;
    }
}
