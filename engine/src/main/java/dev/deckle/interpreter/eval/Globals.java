package dev.deckle.interpreter.eval;

import static dev.deckle.runtime.ErrorKind.NAME_ERROR;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;

import dev.deckle.interpreter.registry.Entry;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.runtime.DeckleException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session's global names. Compiled code reads and writes them through {@link Variable} and in no other way. */
public final class Globals {
    private final Registry registry;
    private final Map<String, Variable> variables = new HashMap<>();
    /** The variables that have been assigned or looked up, in that order: all that a restart must clear. */
    private final List<Variable> used = new ArrayList<>();

    private Function<String, @Nullable Object> outer = name -> null;
    private Supplier<? extends Collection<String>> outerNames = List::of;

    private enum State {
        UNUSED,
        READ,
        ASSIGNED
    }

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

    /** As {@link #variable}, for code that may outlast its run: a function or a generator. */
    Variable lastingVariable(String name) {
        Variable variable = variable(name);
        variable.usedByFunction = true;
        return variable;
    }

    /** Unbinds every name. From now on, one that is read before it is assigned takes its value from {@code values}. */
    public void restart(Function<String, @Nullable Object> values, Supplier<? extends Collection<String>> names) {
        for (Variable variable : used) {
            variable.value = null;
            variable.state = State.UNUSED;
        }
        used.clear();
        outer = values;
        outerNames = names;
    }

    /** Unbinds every name, and drops the variables that no function refers to. No code may be running. */
    public void forget() {
        restart(name -> null, List::of);
        variables.values().removeIf(variable -> !variable.usedByFunction);
    }

    /** The names that are bound, with their values. */
    public Map<String, Object> bound() {
        Map<String, Object> bound = new LinkedHashMap<>();
        for (Variable variable : used) {
            if (variable.value != null) {
                bound.put(variable.name, variable.settled());
            }
        }
        return bound;
    }

    /** The names that have been assigned, or deleted (null), since the last restart. */
    public Map<String, @Nullable Object> assigned() {
        Map<String, @Nullable Object> assigned = new LinkedHashMap<>();
        for (Variable variable : used) {
            if (variable.state == State.ASSIGNED) {
                assigned.put(variable.name, variable.settled());
            }
        }
        return assigned;
    }

    /** One global name. While it is unbound, a predefined name of the same spelling shows through. */
    public final class Variable {
        private final String name;
        private final @Nullable Object predefined;
        private @Nullable Object value;
        private State state = State.UNUSED;
        private boolean usedByFunction;

        private Variable(String name) {
            Entry entry = registry.predefined().get(name);
            this.name = name;
            this.predefined = entry == null ? null : entry.value();
        }

        /** Its value, or null when it has none. */
        @Nullable
        Object get() {
            if (held() instanceof GrowingText text) {
                value = GrowingText.value(text);
            }
            return value != null ? value : predefined;
        }

        /** What it is bound to, which may be a {@link GrowingText}. */
        @Nullable
        Object held() {
            if (state == State.UNUSED) {
                value = outer.apply(name);
                advance(State.READ);
            }
            return value;
        }

        /** Its value for Java code, which asks when the run has ended and so has no budget to charge. */
        private @Nullable Object settled() {
            if (value instanceof GrowingText text) {
                value = text.toString();
            }
            return value;
        }

        public void set(Object newValue) {
            value = newValue;
            if (state != State.ASSIGNED) {
                advance(State.ASSIGNED);
            }
        }

        private void advance(State next) {
            if (state == State.UNUSED) {
                used.add(this);
            }
            state = next;
        }

        /** Unbinds it, and tells whether it was bound. */
        boolean delete() {
            if (held() == null) {
                return false;
            }
            value = null;
            advance(State.ASSIGNED);
            return true;
        }

        /** The error for reading it while it has no value; {@code locals} are the other names in scope. */
        DeckleException undefined(Collection<String> locals) {
            String refusal = registry.refusal(name);
            if (refusal != null) {
                return NOT_SUPPORTED.of("%s is not available: %s", name, refusal);
            }
            String message = "name '" + name + "' is not defined";
            if (predefined != null) {
                return Errors.hinted(NAME_ERROR, message, "it is built in, so it cannot be deleted");
            }
            Set<String> known = new HashSet<>(locals);
            known.addAll(bound().keySet());
            known.addAll(outerNames.get());
            known.addAll(registry.predefined().keySet());
            known.addAll(List.of("True", "False", "None"));
            String hint = registry.find(name).isPresent() ? "import it first" : Errors.didYouMean(name, known);
            return Errors.hinted(
                    NAME_ERROR, message, hint.isEmpty() ? "assign it a value before this line runs" : hint);
        }
    }
}
