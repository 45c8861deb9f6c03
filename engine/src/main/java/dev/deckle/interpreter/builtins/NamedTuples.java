package dev.deckle.interpreter.builtins;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.util.Objects.requireNonNull;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.Signature;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.interpreter.value.PyTuple.Naming;
import dev.deckle.runtime.Budget;
import dev.deckle.syntax.Lexicon;
import dev.deckle.syntax.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tuples whose items have names, and {@code collections.namedtuple}, which makes their classes. */
final class NamedTuples {
    private static final int MAX_FIELDS = 1000;
    private static final Pattern NAME = Pattern.compile("[\\p{L}_]\\w*+", Pattern.UNICODE_CHARACTER_CLASS);
    private static final String SAMPLE =
            CollectionsModule.IMPORT + "Point = collections.namedtuple('Point', 'x y')\nPoint";

    private NamedTuples() {}

    static void declare(Names names) {
        names.function("collections.namedtuple(typename, field_names, *, rename=False, defaults=None)")
                .help("A class of tuples whose items are also attributes.")
                .example(SAMPLE + "(1, y=2).x")
                .body(NamedTuples::newClass);

        var classes = names.type("namedtuple_class", Naming.class)
                .hidden()
                .named("type")
                .repr(self -> "<class '__main__." + self.typeName() + "'>")
                .hash(self -> self.typeName().hashCode())
                .attributes(NamedTuples::classAttribute, self -> List.of("_field_defaults", "_fields"));
        classes.method("__call__(*args, **kwargs)")
                .help("A tuple of this class.")
                .example(SAMPLE + "(1, 2)")
                .body((self, args) -> instance(self, args.rest(), args.keywords()));
        classes.method("_make(iterable)")
                .help("A tuple of this class, from its items.")
                .example(SAMPLE + "._make([1, 2])")
                .body((self, args) -> {
                    List<Object> items = args.asList("iterable");
                    if (items.size() != self.fields().size()) {
                        throw TYPE_ERROR.of(
                                "Expected %d arguments, got %d", self.fields().size(), items.size());
                    }
                    return self.wrap(items.toArray());
                });

        var tuples = names.type("namedtuple", PyTuple.class)
                .hidden()
                .named("tuple")
                .when(self -> self.naming() != null)
                .attributes(NamedTuples::attribute, self -> naming(self).fields());
        tuples.method("_asdict()")
                .help("Its items by name.")
                .example(SAMPLE + "(1, 2)._asdict()")
                .body((self, args) -> byName(naming(self).fields(), self));
        tuples.method("_replace(**kwargs)")
                .help("A copy with other values for some fields.")
                .example(SAMPLE + "(1, 2)._replace(x=5)")
                .body((self, args) -> {
                    PyDict items = DictType.updated(byName(naming(self).fields(), self), args.keywords());
                    if (items.size() > self.size()) {
                        throw VALUE_ERROR.of(
                                "Got unexpected field names: %s",
                                Py.list(items).slice(new PySlice((long) self.size(), NONE, NONE)));
                    }
                    return instance(naming(self), PyTuple.EMPTY, items);
                });
    }

    private static Naming naming(PyTuple tuple) {
        return requireNonNull(tuple.naming());
    }

    private static @Nullable Object attribute(PyTuple tuple, String name) {
        int index = naming(tuple).fields().indexOf(name);
        return index >= 0 ? tuple.get(index) : name.startsWith("_field") ? classAttribute(naming(tuple), name) : null;
    }

    private static @Nullable Object classAttribute(Naming naming, String name) {
        List<String> fields = naming.fields();
        return switch (name) {
            case "__name__" -> naming.typeName();
            case "_fields" -> PyTuple.from(fields);
            case "_field_defaults" -> byName(fields.subList(required(naming), fields.size()), naming.defaults());
            default -> null;
        };
    }

    private static int required(Naming naming) {
        return naming.fields().size() - naming.defaults().size();
    }

    private static PyDict byName(List<String> names, List<Object> values) {
        PyDict dict = new PyDict();
        for (int i = 0; i < names.size(); i++) {
            dict.put(names.get(i), values.get(i));
        }
        return dict;
    }

    private static Naming newClass(Arguments args) {
        String typeName = args.asString("typename");
        List<Object> given = Py.items(
                args.get(1) instanceof String text
                        ? Py.call(Py.getAttribute(text.replace(',', ' '), "split"))
                        : args.get(1));
        if (given.size() > MAX_FIELDS) {
            throw VALUE_ERROR.of("a named tuple may have at most %d fields; use a dict", MAX_FIELDS);
        } else if (!isName(typeName)) {
            throw VALUE_ERROR.of("%s cannot name a class; use letters, digits and _", Py.brief(typeName));
        }
        List<String> fields = new ArrayList<>();
        for (Object each : given) {
            String field = Py.str(each);
            boolean valid = isName(field) && !field.startsWith("_") && !fields.contains(field);
            if (!valid && !args.asBoolean("rename")) {
                throw VALUE_ERROR.of(
                        "%s cannot name a field; each needs a name of its own that is no keyword and starts with a letter",
                        Py.brief(field));
            }
            fields.add(valid ? field : "_" + fields.size());
        }
        List<Object> defaults = args.isNone("defaults") ? List.of() : List.copyOf(args.asList("defaults"));
        if (defaults.size() > fields.size()) {
            throw TYPE_ERROR.of("Got more default values than field names");
        }
        return new Naming(typeName, List.copyOf(fields), defaults);
    }

    private static boolean isName(String text) {
        Budget.current().poll(text.length());
        return NAME.matcher(text).matches() && !Lexicon.isKeyword(text);
    }

    private static PyTuple instance(Naming naming, PyTuple positional, PyDict named) {
        List<String> fields = naming.fields();
        if (named.isEmpty() && positional.size() == fields.size()) {
            return naming.wrap(positional.toArray());
        }
        int required = required(naming);
        List<Parameter> parameters = IntStream.range(0, fields.size())
                .mapToObj(i -> new Parameter(fields.get(i), Parameter.Kind.ORDINARY, i < required ? null : "..."))
                .toList();
        Object[] items = PySequence.allocate(fields.size());
        new Signature(naming.typeName(), parameters)
                .bind(
                        positional.concat(PyTuple.from(named.values())).toArray(),
                        named.keySet().toArray(new String[0]),
                        items);
        for (int i = required; i < items.length; i++) {
            items[i] = Objects.requireNonNullElse(items[i], naming.defaults().get(i - required));
        }
        return naming.wrap(items);
    }
}
