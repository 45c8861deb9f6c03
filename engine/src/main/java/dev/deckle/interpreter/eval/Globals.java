package dev.deckle.interpreter.eval;

import static dev.deckle.runtime.ErrorKind.NAME_ERROR;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;

import dev.deckle.interpreter.registry.Entry;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.runtime.DeckleException;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A session's global names. Compiled code reads and writes them through {@link Variable} and in no other way. */
public final class Globals {
    private final Registry registry;
    private final Map<String, Variable> variables = new LinkedHashMap<>();

    public Globals(Registry registry) {
        this.registry = registry;
    }

    Registry registry() {
        return registry;
    }

    /** The variable of this name, which exists whether or not it is bound. */
    public Variable variable(String name) {
        return variables.computeIfAbsent(name, Variable::new);
    }

    /** The names that are bound, with their values. */
    public Map<String, Object> bound() {
        Map<String, Object> bound = new LinkedHashMap<>();
        variables.forEach((name, variable) -> {
            if (variable.value != null) {
                bound.put(name, variable.value);
            }
        });
        return bound;
    }

    /** One global name. While it is unbound, a predefined name of the same spelling shows through. */
    public final class Variable {
        private final String name;
        private final @Nullable Entry predefined;
        private @Nullable Object value;

        private Variable(String name) {
            this.name = name;
            this.predefined = registry.predefined().get(name);
        }

        /** Its value, or null when it has none. */
        @Nullable
        Object get() {
            return value != null || predefined == null ? value : predefined.value();
        }

        public void set(Object newValue) {
            value = newValue;
        }

        /** Unbinds it, and tells whether it was bound. */
        boolean delete() {
            boolean wasBound = value != null;
            value = null;
            return wasBound;
        }

        /** The error for reading it while it has no value; {@code locals} are the other names in scope. */
        DeckleException undefined(Collection<String> locals) {
            String refusal = registry.refusal(name);
            if (refusal != null) {
                return NOT_SUPPORTED.of("%s is not available: %s", name, refusal);
            }
            Set<String> known = new HashSet<>(locals);
            known.addAll(bound().keySet());
            known.addAll(registry.predefined().keySet());
            known.addAll(List.of("True", "False", "None"));
            String hint = registry.find(name).isPresent() ? "import it first" : Errors.didYouMean(name, known);
            return Errors.hinted(
                    NAME_ERROR,
                    "name '" + name + "' is not defined",
                    hint.isEmpty() ? "assign it a value before this line runs" : hint);
        }
    }
}
