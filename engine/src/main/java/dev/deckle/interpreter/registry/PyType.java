package dev.deckle.interpreter.registry;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.interpreter.value.PyCallable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A type as a value. Each exists once in its registry, so types compare by identity. */
public final class PyType extends Namespace implements PyCallable {
    private final String name;
    private final Class<?> javaClass;
    private final boolean hidden;
    private final @Nullable Predicate<Object> condition;
    private final Predicate<Object> alsoInstance;
    private final @Nullable Builtin constructor;
    private final IdentityHashMap<Hook<?>, Object> hooks;
    /** Nearest first. */
    private List<PyType> ancestors = List.of();

    PyType(TypeDeclaration<?> declared, Registry registry) {
        super(declared.name, declared.python);
        this.name = declared.shortName;
        this.javaClass = declared.javaClass;
        this.hidden = declared.hidden;
        this.condition = declared.condition;
        this.alsoInstance = declared.alsoInstance;
        this.hooks = new IdentityHashMap<>(declared.hooks);
        this.constructor =
                declared.constructor == null ? null : new Builtin(name, null, declared.constructor, registry);
    }

    /** Takes what it lacks from {@code nearestFirst}, none of which has inherited yet. */
    void inherit(List<PyType> nearestFirst) {
        ancestors = List.copyOf(nearestFirst);
        for (PyType ancestor : ancestors) {
            ancestor.members.forEach(members::putIfAbsent);
            ancestor.hooks.forEach(hooks::putIfAbsent);
        }
    }

    /** Its {@code __name__}. */
    @Override
    public String name() {
        return name;
    }

    public Class<?> javaClass() {
        return javaClass;
    }

    public @Nullable Builtin constructor() {
        return constructor;
    }

    boolean isConditional() {
        return condition != null;
    }

    /** Whether this type's members apply to {@code value}. */
    boolean describes(Object value) {
        return javaClass.isInstance(value) && (condition == null || condition.test(value));
    }

    public boolean isInstance(Object value) {
        return describes(value) || alsoInstance.test(value);
    }

    public boolean isSubtypeOf(PyType other) {
        return equals(other) || ancestors.contains(other);
    }

    @SuppressWarnings("unchecked") // TypeDeclaration stores under each hook a function of that hook's shape.
    public <F> @Nullable F hook(Hook<F> hook) {
        return (F) hooks.get(hook);
    }

    @Override
    public Object call(Object[] arguments, String[] keywords) {
        if (constructor != null) {
            return constructor.call(arguments, keywords);
        }
        List<String> factories = members.values().stream()
                .filter(member -> member.kind() == Entry.Kind.STATIC_METHOD
                        && !member.simpleName().startsWith("_"))
                .map(Entry::simpleName)
                .distinct()
                .sorted()
                .toList();
        throw TYPE_ERROR.of(
                "cannot create '%s' instances directly%s",
                name, factories.isEmpty() ? "" : "; use one of its factories: " + String.join(", ", factories));
    }

    @Override
    public String toString() {
        return "<class '" + (hidden ? name : qualifiedName()) + "'>";
    }
}
