package dev.deckle.notebook.kernel;

import static dev.deckle.runtime.ErrorKind.CANCELLED;
import static dev.deckle.runtime.ErrorKind.NAME_ERROR;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A notebook's values as they are just after one cell. It lasts for one evaluation, and whatever is done to them in
 * that time is undone at its end.
 */
public final class Inspection {
    private final Interpreter interpreter;
    private final Scope scope;
    private final Access access;
    private final Object value;
    private final @Nullable Object subject;

    Inspection(Interpreter interpreter, Scope scope, Heap heap, Object value, @Nullable Object subject) {
        this.interpreter = interpreter;
        this.scope = scope;
        this.access = new Access(scope, heap, true);
        this.value = value;
        this.subject = subject;
    }

    /** A name that is bound, with the cell that bound it last. */
    public record Variable(String name, String cell, Object value) {}

    <T> T open(Function<Inspection, T> reader) {
        try (Budget.Hold ignored = Budget.current()
                .hold(access.journal())) { // Functions that the reader calls then get their globals from this scope.
            evaluate("");
            return reader.apply(this);
        } catch (DeckleException e) {
            throw e.kind() == CANCELLED && (access.waiting() != null || access.ahead() != null)
                    ? NAME_ERROR.of("%s", e.getMessage())
                    : e;
        } finally {
            access.journal().undo();
        }
    }

    Map<String, @Nullable Object> namesRead() {
        return access.names();
    }

    List<Object> reached() {
        return access.journal().reached();
    }

    /** The value of the cell's last expression, or None. */
    public Object value() {
        return use(value);
    }

    /** What the cell's {@link Display.Picture} kept, if anything. */
    public @Nullable Object subject() {
        return subject == null ? null : use(subject);
    }

    /** Runs code as a cell here would. The names that it binds are forgotten. */
    public Object evaluate(String code) {
        return interpreter.run("", code, access);
    }

    /** In the order in which they were bound. Pass a value through {@link #use} before anything that might change it. */
    public Map<String, Variable> variables() {
        Map<String, Variable> variables = new LinkedHashMap<>();
        scope.binders().forEach((name, cell) -> {
            Object bound = scope.get(name);
            if (bound != null && !(bound instanceof Missing)) {
                variables.put(name, new Variable(name, cell, bound));
            }
        });
        return variables;
    }

    /** Readies one of the notebook's values for anything but advancing an iterator. */
    public Object use(Object live) {
        access.journal().watch(live, object -> {});
        return live;
    }
}
