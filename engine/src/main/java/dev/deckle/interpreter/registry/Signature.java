package dev.deckle.interpreter.registry;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Parameter;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A function's parameters, and the rule that matches a call's arguments to them. */
public final class Signature {
    private final String function;
    private final List<Parameter> parameters;
    private final String[] names;
    private final int positional;
    private final int rest;
    private final int keywords;
    /** How many positional arguments leave no required parameter without a value. */
    private final int sufficient;

    public Signature(String function, List<Parameter> parameters) {
        this.function = function;
        this.parameters = List.copyOf(parameters);
        this.names = parameters.stream().map(Parameter::name).toArray(String[]::new);
        this.positional =
                (int) parameters.stream().filter(Parameter::isPositional).count();
        this.rest = lastIndex(parameter -> parameter.kind() == Parameter.Kind.REST);
        this.keywords = lastIndex(parameter -> parameter.kind() == Parameter.Kind.KEYWORDS);
        this.sufficient = lastIndex(Parameter::isRequired) + 1;
    }

    private int lastIndex(Predicate<Parameter> test) {
        int index = parameters.size() - 1;
        while (index >= 0 && !test.test(parameters.get(index))) {
            index--;
        }
        return index;
    }

    public String function() {
        return function;
    }

    public List<Parameter> parameters() {
        return parameters;
    }

    /** The position of the parameter called {@code name}, or -1. */
    public int indexOf(String name) {
        int hash = name.hashCode();
        for (int i = 0; i < names.length; i++) {
            if (names[i].hashCode() == hash && names[i].equals(name)) {
                return i;
            }
        }
        return -1;
    }

    int restIndex() {
        return rest;
    }

    int keywordsIndex() {
        return keywords;
    }

    /** Whether {@code count} positional arguments are already the first parameters' values, with nothing to check. */
    boolean takesAsTheyAre(int count) {
        return count >= sufficient && count <= positional && rest < 0 && keywords < 0;
    }

    /** Puts each argument in its parameter's slot. A slot stays null where the default applies. */
    public void bind(Object[] arguments, String[] given, @Nullable Object[] slots) {
        int count = arguments.length - given.length;
        int direct = Math.min(count, positional);
        for (int i = 0; i < direct; i++) {
            slots[i] = arguments[i];
        }
        if (rest >= 0) {
            Object[] extra = PySequence.allocate(count - direct);
            System.arraycopy(arguments, direct, extra, 0, extra.length);
            slots[rest] = PyTuple.wrap(extra);
        } else if (count > positional) {
            throw tooMany(count);
        }
        if (keywords >= 0) {
            slots[keywords] = new PyDict();
        }
        for (int i = 0; i < given.length; i++) {
            bindKeyword(given[i], arguments[count + i], slots);
        }
        for (int i = direct; i < sufficient; i++) {
            if (slots[i] == null && parameters.get(i).isRequired()) {
                throw missing(slots, parameters.get(i).isPositional());
            }
        }
    }

    private void bindKeyword(String name, Object value, @Nullable Object[] slots) {
        int index = indexOf(name);
        Parameter.Kind kind = index < 0 ? null : parameters.get(index).kind();
        if (kind == Parameter.Kind.ORDINARY || kind == Parameter.Kind.KEYWORD_ONLY) {
            if (slots[index] != null) {
                throw misuse("got multiple values for argument '" + name + "'");
            }
            slots[index] = value;
        } else if (keywords >= 0 && slots[keywords] instanceof PyDict extra) {
            extra.put(name, value);
        } else if (kind == Parameter.Kind.POSITIONAL_ONLY) {
            throw misuse("got some positional-only arguments passed as keyword arguments: '" + name + "'");
        } else {
            throw misuse(
                    "got an unexpected keyword argument " + Py.brief(name), Errors.didYouMean(name, List.of(names)));
        }
    }

    private DeckleException tooMany(int count) {
        long least = parameters.stream()
                .filter(p -> p.isPositional() && p.isRequired())
                .count();
        String allowed = least == positional ? String.valueOf(positional) : "from " + least + " to " + positional;
        return misuse("takes " + allowed + " positional argument" + (allowed.equals("1") ? "" : "s") + " but " + count
                + (count == 1 ? " was" : " were") + " given");
    }

    private DeckleException missing(@Nullable Object[] slots, boolean positionals) {
        List<String> absent = IntStream.range(0, names.length)
                .filter(i -> slots[i] == null && parameters.get(i).isRequired())
                .filter(i -> parameters.get(i).isPositional() == positionals)
                .mapToObj(i -> "'" + names[i] + "'")
                .toList();
        int last = absent.size() - 1;
        String others = last == 0 ? "" : String.join(", ", absent.subList(0, last)) + (last == 1 ? " and " : ", and ");
        return misuse("missing " + absent.size() + " required " + (positionals ? "positional" : "keyword-only")
                + (last == 0 ? " argument: " : " arguments: ") + others + absent.get(last));
    }

    private DeckleException misuse(String fault) {
        return misuse(fault, "");
    }

    private DeckleException misuse(String fault, String hint) {
        return Errors.hinted(
                TYPE_ERROR, function + "() " + fault, hint.isEmpty() ? "it is called as " + function + this : hint);
    }

    /** The parameters as Python writes them, in their parentheses. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "(", ")");
        int lastPositionalOnly = lastIndex(parameter -> parameter.kind() == Parameter.Kind.POSITIONAL_ONLY);
        for (int i = 0; i < names.length; i++) {
            Parameter parameter = parameters.get(i);
            if (i == positional && parameter.kind() == Parameter.Kind.KEYWORD_ONLY) {
                text.add("*");
            }
            String stars = i == rest ? "*" : i == keywords ? "**" : "";
            text.add(stars + names[i] + (parameter.defaultText() == null ? "" : "=" + parameter.defaultText()));
            if (i == lastPositionalOnly) {
                text.add("/");
            }
        }
        return text.toString();
    }
}
