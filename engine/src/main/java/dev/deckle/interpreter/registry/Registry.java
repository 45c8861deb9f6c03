package dev.deckle.interpreter.registry;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.deckle.interpreter.Py;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Census;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every name that code can use. It is immutable, and all sessions share it. */
public final class Registry implements Census.Shared {
    private final PyModule root;
    private final PyModule importable;
    private final Map<String, Entry> predefined;
    private final Map<String, String> refusals;
    private final Map<Enum<?>, Deferral> deferrals;
    private final List<Entry> entries;
    private final List<PyType> types;
    private final ClassValue<PyType[]> candidates = new ClassValue<>() {
        @Override
        protected PyType[] computeValue(Class<?> javaClass) {
            return types.stream()
                    .filter(type -> type.javaClass().isAssignableFrom(javaClass))
                    .toArray(PyType[]::new);
        }
    };

    Registry(Names names) {
        Linker linker = new Linker(names, this);
        this.root = linker.root;
        this.importable = linker.importable;
        this.predefined = Map.copyOf(linker.predefined);
        this.refusals = Map.copyOf(names.refusals);
        this.deferrals = Map.copyOf(names.deferrals);
        this.entries = List.copyOf(linker.entries);
        this.types = List.copyOf(linker.types);
    }

    private Registry(Registry original, String name, Entry module) {
        this.root = original.root.with(Map.of(name, module));
        Map<String, Entry> imports = new HashMap<>(original.importable.members());
        imports.replaceAll((key, entry) -> entry.equals(original.predefined.get(name)) ? module : entry);
        this.importable = original.importable.with(imports);
        Map<String, Entry> names = new HashMap<>(original.predefined);
        names.put(name, module);
        this.predefined = Map.copyOf(names);
        this.refusals = original.refusals;
        this.deferrals = original.deferrals;
        this.entries = original.entries;
        this.types = original.types;
    }

    /**
     * The same names and types, with other values for some members of a predefined module. Values pass freely between
     * code that runs against either, and only code that runs against the new one can name the replacements.
     */
    public Registry replacing(String module, Map<String, ?> members) {
        Entry home = Objects.requireNonNull(predefined.get(module), module);
        PyModule original = (PyModule) home.value();
        Map<String, Entry> replaced = new HashMap<>();
        members.forEach((name, value) ->
                replaced.put(name, new Entry(Objects.requireNonNull(original.member(name), name), value)));
        return new Registry(this, module, new Entry(home, original.with(replaced)));
    }

    /** Every declaration once, under its first name. */
    public List<Entry> entries() {
        return entries;
    }

    /** What a dotted name stands for, through any alias and any inherited member. */
    public Optional<Entry> find(String dottedName) {
        return find(root, dottedName);
    }

    /** Holds the top-level modules, under the names that {@code import} knows them by. */
    public Namespace importable() {
        return importable;
    }

    /** What {@code import} finds under a dotted name such as {@code tensorflow.math}. */
    public Optional<Entry> findImport(String dottedName) {
        return find(importable, dottedName);
    }

    private static Optional<Entry> find(Namespace start, String dottedName) {
        Object home = start;
        Entry entry = null;
        for (String part : Splitter.on('.').split(dottedName)) {
            entry = home instanceof Namespace namespace ? namespace.member(part) : null;
            if (entry == null) {
                break;
            }
            home = entry.value();
        }
        return Optional.ofNullable(entry);
    }

    /** The names that every notebook starts with, Python's built-ins among them. */
    public Map<String, Entry> predefined() {
        return predefined;
    }

    /** Why a name is left out on purpose, or null. */
    public @Nullable String refusal(String dottedName) {
        return refusals.get(dottedName);
    }

    /** See {@link Names#defer}. */
    public Deferral deferral(Enum<?> operator) {
        return deferrals.getOrDefault(operator, Deferral.NEVER);
    }

    /** Every type, hidden ones too, the most specific first. */
    public List<PyType> types() {
        return types;
    }

    public PyType typeOf(Object value) {
        for (PyType type : candidates.get(value.getClass())) {
            if (!type.isConditional() || type.describes(value)) {
                return type;
            }
        }
        throw new IllegalStateException("the type object is not declared");
    }

    /** What a message calls the objects of a Java class. */
    String nameOf(Class<?> javaClass) {
        return Lists.reverse(types).stream()
                .filter(type -> type.javaClass() == javaClass)
                .map(PyType::name)
                .findFirst()
                .orElse(javaClass.getSimpleName());
    }

    /**
     * Calls an entry with its arguments by name, within the current evaluation. The receiver of a method or property is
     * {@code self}, and the parameter {@code *args} takes a list.
     */
    public Object call(Entry entry, Map<String, ?> arguments) {
        activate();
        try (Budget.Hold ignored = Budget.current().hold(arguments)) {
            return entry.call(arguments);
        }
    }

    /**
     * Makes these the types that {@link Py} knows for the rest of the current evaluation. Running code or calling an
     * entry does it; call it yourself to use {@link Py} on library values before either.
     */
    public void activate() {
        if (!Context.isUsing(this)) {
            Context.begin(this);
        }
    }
}
