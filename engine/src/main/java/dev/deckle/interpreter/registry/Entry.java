package dev.deckle.interpreter.registry;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static java.util.Objects.requireNonNull;

import dev.deckle.interpreter.Py;
import dev.deckle.runtime.Census;
import dev.deckle.syntax.Parameter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One declared name, with all that a manual or a completion list says of it. */
public final class Entry implements Census.Shared {
    /** What a name stands for. */
    public enum Kind {
        MODULE,
        TYPE,
        FUNCTION,
        CONSTANT,
        STATIC_METHOD,
        METHOD,
        PROPERTY
    }

    private final String name;
    private final Kind kind;
    private final @Nullable PyType owner;
    private final Object value;
    private final List<String> aliases;
    private final String help;
    private final String example;
    private final boolean python;

    Entry(Declaration<?> declared, String name, Kind kind, @Nullable PyType owner, Object value) {
        this.name = name;
        this.kind = kind;
        this.owner = owner;
        this.value = value;
        this.aliases = List.copyOf(declared.aliases);
        Declaration<?> constructor = declared instanceof TypeDeclaration<?> type ? type.constructor : null;
        this.help = declared.help.isEmpty() && constructor != null ? constructor.help : declared.help;
        this.example = declared.example.isEmpty() && constructor != null ? constructor.example : declared.example;
        this.python = declared.python;
    }

    /** The same name for another value. */
    Entry(Entry original, Object value) {
        this.name = original.name;
        this.kind = original.kind;
        this.owner = original.owner;
        this.value = value;
        this.aliases = original.aliases;
        this.help = original.help;
        this.example = original.example;
        this.python = original.python;
    }

    /** The qualified name, such as {@code tf.RaggedTensor.from_row_splits}. */
    public String name() {
        return name;
    }

    public String simpleName() {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    public List<String> aliases() {
        return aliases;
    }

    public Kind kind() {
        return kind;
    }

    /** What the name evaluates to. */
    public Object value() {
        return value;
    }

    public String help() {
        return help;
    }

    public String example() {
        return example;
    }

    /** Whether it is Python's own, rather than the library's. */
    public boolean isPython() {
        return python;
    }

    /** Whether a call needs a {@code self}. */
    public boolean hasReceiver() {
        return kind == Kind.METHOD || kind == Kind.PROPERTY;
    }

    private @Nullable Builtin builtin() {
        return value instanceof PyType type ? type.constructor() : value instanceof Builtin builtin ? builtin : null;
    }

    /** The parameters of a function, method or constructor, without {@code self}; empty for anything else. */
    public List<Parameter> parameters() {
        Builtin builtin = builtin();
        return builtin == null ? List.of() : builtin.signature().parameters();
    }

    /** Those of the parameters that are not built. */
    public List<String> unsupported() {
        Builtin builtin = builtin();
        return builtin == null ? List.of() : builtin.unsupported();
    }

    /** The name, followed by its parameters if it can be called. */
    public String signature() {
        Builtin builtin = builtin();
        return builtin == null ? name : name + builtin.signature();
    }

    /** Calls it with every argument by name, even those that Python takes only by position. */
    Object call(Map<String, ?> arguments) {
        Map<String, Object> named = new LinkedHashMap<>();
        arguments.forEach((key, argument) -> named.put(key, Py.of(argument)));
        Object target = hasReceiver() ? memberOf(named.remove("self")) : value;
        if (builtin() == null && kind != Kind.TYPE) {
            if (!named.isEmpty()) {
                throw TYPE_ERROR.of(
                        "%s is not a function, so it cannot take %s", name, String.join(", ", named.keySet()));
            }
            return target;
        }
        List<Parameter> parameters = parameters();
        boolean spread =
                parameters.stream().anyMatch(p -> p.kind() == Parameter.Kind.REST && named.containsKey(p.name()));
        List<Object> positional = new ArrayList<>();
        for (Parameter parameter : parameters) {
            boolean byPosition = parameter.kind() == Parameter.Kind.POSITIONAL_ONLY || spread;
            if (!byPosition || !named.containsKey(parameter.name())) {
                break;
            } else if (parameter.kind() == Parameter.Kind.REST) {
                positional.addAll(Py.items(requireNonNull(named.remove(parameter.name()))));
                break;
            }
            positional.add(named.remove(parameter.name()));
        }
        return Py.call(target, positional, named);
    }

    private Object memberOf(@Nullable Object self) {
        String type = requireNonNull(owner).name();
        if (self == null) {
            throw TYPE_ERROR.of("%s needs the argument 'self', a %s", name, type);
        } else if (!owner.isInstance(self)) {
            throw TYPE_ERROR.of("%s needs a %s as 'self', not %s", name, type, Py.describe(self));
        }
        return Py.getAttribute(self, simpleName());
    }

    @Override
    public String toString() {
        return name;
    }
}
