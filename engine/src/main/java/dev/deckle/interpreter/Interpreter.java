package dev.deckle.interpreter;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.eval.Globals;
import dev.deckle.interpreter.eval.Script;
import dev.deckle.interpreter.registry.Context;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.runtime.Budget;
import dev.deckle.syntax.Program;
import dev.deckle.syntax.Source;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One session: its global names, and the running of code against them. One thread uses it at a time. A call in a cell
 * takes a few kilobytes of that thread's stack; if the stack ends before the limit on depth, that is a RecursionError too.
 */
public final class Interpreter {
    private final Registry registry;
    private final Globals globals;
    private volatile @Nullable Context latest;

    private long retainedBytes;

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
        Budget budget = Budget.current();
        budget.inherit(retainedBytes);
        try {
            return Script.run(new Source(source, code), globals);
        } finally {
            retainedBytes = budget.bytesCharged();
        }
    }

    /**
     * Forgets every global name and then runs {@code code}. Until the next such run, the first use of a name that is
     * not yet assigned asks {@code outer} for its value, where null means none. Functions from earlier runs see the new
     * names.
     */
    @CanIgnoreReturnValue
    public Object run(String source, String code, Function<String, @Nullable Object> outer) {
        return run(source, code, outer, List::of);
    }

    /** As {@link #run(String, String, Function)}; a NameError takes its suggestions from {@code outerNames} too. */
    @CanIgnoreReturnValue
    public Object run(
            String source,
            String code,
            Function<String, @Nullable Object> outer,
            Supplier<? extends Collection<String>> outerNames) {
        globals.restart(outer, outerNames);
        retainedBytes = 0;
        return run(source, code);
    }

    /** Lets go of every global name, and of all that the latest run left. */
    public void forget() {
        globals.forget();
        retainedBytes = 0;
        latest = null;
    }

    /**
     * The global names that {@code code} could bind or delete, apart from those of an {@code import *}.
     *
     * @throws DeckleException if it cannot be parsed
     */
    public static Set<String> boundNames(String code) {
        return Program.parse(new Source("", code)).globals();
    }

    /** The names that have been assigned, or deleted (null), since the globals were last forgotten. */
    public Map<String, @Nullable Object> assigned() {
        return globals.assigned();
    }

    /** What the latest run has printed, up to its error if it had one. Any thread may ask, even during the run. */
    public String stdout() {
        Context context = latest;
        return context == null ? "" : context.stdout();
    }

    /** What the latest run had to tell the user, such as that a line was skipped. */
    public List<String> notices() {
        Context context = latest;
        return context == null ? List.of() : context.notices();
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
