package dev.deckle.notebook.assist;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.eval.PyFunction;
import dev.deckle.interpreter.protocol.BoundMethod;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.interpreter.registry.Namespace;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.notebook.kernel.Inspection;
import dev.deckle.syntax.Lexicon;
import dev.deckle.syntax.Parameter;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Completions and help, from the registry and from a notebook's live values. All notebooks can share one. */
public final class Assistant {
    private static final List<String> KEYWORDS = Lexicon.keywords();

    private final Registry registry;
    private final IdentityHashMap<Object, Entry> entriesByValue = new IdentityHashMap<>();

    /** What could stand from the offset {@code from} up to the caret. */
    public record Completions(int from, List<Item> items) {}

    /** One thing that could be typed. */
    public record Item(String label, String kind, String detail, String help) {}

    /**
     * Help on the name at the caret, and on the call around it.
     *
     * @param active the index of the call's parameter at the caret, or -1
     */
    public record Help(@Nullable Topic name, @Nullable Topic call, int active) {}

    /** What there is to say of one name. */
    public record Topic(String name, String signature, List<Parameter> parameters, String help, String example) {
        static Topic of(Entry entry) {
            return new Topic(entry.name(), entry.signature(), entry.parameters(), entry.help(), entry.example());
        }
    }

    public Assistant(Registry registry) {
        this.registry = registry;
        registry.entries().stream()
                .filter(entry -> entry.kind() != Entry.Kind.CONSTANT)
                .forEach(entry -> entriesByValue.putIfAbsent(entry.value(), entry));
    }

    public Completions complete(Cursor cursor, Inspection live) {
        Map<String, Item> items = new LinkedHashMap<>();
        String word = cursor.word();
        if (cursor.isInCode() && (word.isEmpty() || !Character.isDigit(word.charAt(0)))) {
            if (cursor.followsDot()) {
                valueOf(cursor.subject(), live).ifPresent(owner -> addAttributes(owner, word.startsWith("_"), items));
            } else {
                addKeywordArguments(cursor.call(), live, items);
                addNames(cursor, live, items);
            }
        }
        return new Completions(cursor.wordStart(), List.copyOf(items.values()));
    }

    private void addAttributes(Object owner, boolean evenPrivate, Map<String, Item> items) {
        if (owner instanceof Number) {
            // As in "1.", where a digit comes next.
            return;
        }
        for (String name : Py.attributeNames(owner)) {
            Entry entry = member(owner, name);
            if (evenPrivate || !name.startsWith("_")) {
                items.put(name, entry == null ? new Item(name, "property", "", "") : item(name, entry));
            }
        }
    }

    private void addKeywordArguments(Cursor.@Nullable Call call, Inspection live, Map<String, Item> items) {
        if (call == null) {
            return;
        }
        for (Parameter parameter : callee(call, live).map(Topic::parameters).orElse(List.of())) {
            boolean byName =
                    parameter.kind() == Parameter.Kind.ORDINARY || parameter.kind() == Parameter.Kind.KEYWORD_ONLY;
            if (byName && !call.keywords().contains(parameter.name())) {
                String label = parameter.name() + "=";
                String fallback = parameter.defaultText();
                items.put(label, new Item(label, "parameter", fallback == null ? "" : fallback, ""));
            }
        }
    }

    private void addNames(Cursor cursor, Inspection live, Map<String, Item> items) {
        live.variables().forEach((name, variable) -> items.put(name, item(name, variable.value())));
        Guess.briefly(registry, () -> Interpreter.boundNames(cursor.above()))
                .orElse(Set.of())
                .forEach(name -> items.putIfAbsent(name, new Item(name, "variable", "", "")));
        new TreeMap<>(registry.predefined()).forEach((name, entry) -> items.putIfAbsent(name, item(name, entry)));
        KEYWORDS.forEach(keyword -> items.putIfAbsent(keyword, new Item(keyword, "keyword", "", "")));
    }

    private Item item(String label, Object value) {
        Entry entry = entriesByValue.get(value);
        if (entry != null) {
            return item(label, entry);
        }
        return value instanceof PyFunction function
                ? new Item(
                        label,
                        "function",
                        function.signature().toString(),
                        function.doc().strip())
                : new Item(label, "variable", Py.typeName(value), "");
    }

    private static Item item(String label, Entry entry) {
        Entry.Kind kind = entry.kind() == Entry.Kind.STATIC_METHOD ? Entry.Kind.FUNCTION : entry.kind();
        String parameters = entry.signature().substring(entry.name().length());
        return new Item(label, kind.name().toLowerCase(Locale.ROOT), parameters, entry.help());
    }

    public Help help(Cursor cursor, Inspection live) {
        Topic name = null;
        String word = cursor.word();
        if (cursor.isInCode() && !word.isEmpty() && !Character.isDigit(word.charAt(0))) {
            name = valueOf(cursor.subject(), live)
                    .flatMap(value -> cursor.followsDot()
                            ? Optional.ofNullable(member(value, word)).map(Topic::of)
                            : Guess.briefly(registry, () -> topic(word, value)))
                    .orElse(null);
        }
        Cursor.Call call = cursor.call();
        Topic callee = call == null ? null : callee(call, live).orElse(null);
        return new Help(name, callee, call == null || callee == null ? -1 : active(callee.parameters, call.keywords()));
    }

    private Optional<Topic> callee(Cursor.Call call, Inspection live) {
        return valueOf(call.callee(), live)
                .filter(Py::isCallable)
                .flatMap(value ->
                        Guess.briefly(registry, () -> topic(call.callee().code(), value)));
    }

    private Topic topic(String name, Object value) {
        Entry entry = entriesByValue.get(value instanceof BoundMethod bound ? bound.method() : value);
        if (entry != null) {
            return Topic.of(entry);
        } else if (value instanceof PyFunction function) {
            return new Topic(
                    name,
                    name + function.signature(),
                    function.signature().parameters(),
                    function.doc().strip(),
                    "");
        }
        return new Topic(name, name + ": " + Py.typeName(value), List.of(), Py.brief(value), "");
    }

    private static int active(List<Parameter> parameters, List<String> keywords) {
        int position = keywords.size() - 1;
        String keyword = keywords.get(position);
        boolean byPosition = keywords.stream().allMatch(String::isEmpty);
        return IntStream.range(0, parameters.size())
                .filter(i -> byPosition
                        ? parameters.get(i).kind() == Parameter.Kind.REST
                                || (i == position && parameters.get(i).isPositional())
                        : parameters.get(i).name().equals(keyword))
                .findFirst()
                .orElse(-1);
    }

    private static @Nullable Entry member(Object owner, String name) {
        return (owner instanceof Namespace namespace ? namespace : Py.typeOf(owner)).member(name);
    }

    private Optional<Object> valueOf(Cursor.Phrase phrase, Inspection live) {
        return Guess.valueOf(phrase, live, registry);
    }
}
