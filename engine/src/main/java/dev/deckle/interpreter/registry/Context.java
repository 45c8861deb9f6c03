package dev.deckle.interpreter.registry;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Trial;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** What the language adds to an evaluation: the registry in use, and what the code has printed and been told. */
@SuppressWarnings("JdkObsolete") // StringBuffer, for its locking.
public final class Context {
    private static final Evaluation.Slot<Context> SLOT = new Evaluation.Slot<>(Context.class);
    private static final Supplier<Registry> PYTHON_ALONE = Suppliers.memoize(() -> new Names().build());
    private static final int MAX_NOTICES = 100;

    private final Registry registry;
    /** Another thread may read it, to show progress. */
    private final StringBuffer stdout = new StringBuffer();

    private final Set<String> notices = new LinkedHashSet<>();

    private Context(Registry registry) {
        this.registry = registry;
    }

    /** The current evaluation's context. Before any registry is in use, it knows Python's own types alone. */
    public static Context current() {
        Context context = Evaluation.current().get(SLOT);
        return context != null ? context : begin(PYTHON_ALONE.get());
    }

    /** Gives the current evaluation a new context, with nothing printed yet. */
    @CanIgnoreReturnValue
    public static Context begin(Registry registry) {
        Context context = new Context(registry);
        Evaluation.current().set(SLOT, context);
        return context;
    }

    static boolean isUsing(Registry registry) {
        Context context = Evaluation.current().get(SLOT);
        return context != null && context.registry.equals(registry);
    }

    public Registry registry() {
        return registry;
    }

    public void write(String text) {
        if (Trial.isRunning()) {
            return;
        }
        Budget budget = Budget.current();
        budget.chargeOutput(text.length());
        budget.charge(2L * text.length());
        stdout.append(text);
    }

    public void notice(String text) {
        if (notices.size() < MAX_NOTICES) {
            notices.add(text);
        }
    }

    public String stdout() {
        return stdout.isEmpty() ? "" : stdout.toString();
    }

    public List<String> notices() {
        return List.copyOf(notices);
    }
}
