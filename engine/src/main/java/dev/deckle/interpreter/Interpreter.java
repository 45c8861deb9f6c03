package dev.deckle.interpreter;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.eval.Globals;
import dev.deckle.interpreter.registry.Context;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.runtime.Evaluation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One session: its global names, and the running of code against them. One thread uses it at a time. */
public final class Interpreter {
    private final Registry registry;
    private final Globals globals;
    private @Nullable Context latest;

    public Interpreter(Registry registry) {
        this.registry = registry;
        this.globals = new Globals(registry);
    }

    /**
     * Runs {@code code} within the current {@link Evaluation}, and gives the value of its last statement if that is an
     * expression, or else None. The registry stays active for the rest of the evaluation.
     *
     * @param source names the code in the positions of errors
     * @throws DeckleException with a position, for every failure
     */
    @CanIgnoreReturnValue
    public Object run(String source, String code) {
        latest = Context.begin(registry);
        throw NOT_SUPPORTED.of("running code is not built yet");
    }

    /** What the latest run printed, up to its error if it had one. */
    public String stdout() {
        return latest == null ? "" : latest.stdout();
    }

    /** What the latest run had to tell the user, such as that a line was skipped. */
    public List<String> notices() {
        return latest == null ? List.of() : latest.notices();
    }

    /** Binds a global name to a value, which passes through {@link Py#of}. */
    public void set(String name, Object value) {
        globals.variable(name).set(Py.of(value));
    }

    /** The value that code or {@link #set} has bound to a name, or null. */
    public @Nullable Object get(String name) {
        return globals().get(name);
    }

    /** A copy of the names that are bound, without the predefined ones. */
    public Map<String, Object> globals() {
        return globals.bound();
    }
}
