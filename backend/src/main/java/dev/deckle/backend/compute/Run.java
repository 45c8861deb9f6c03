package dev.deckle.backend.compute;

import dev.deckle.runtime.Budget;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The body of an evaluation, which another thread can stop whether or not it has begun. */
final class Run<T> implements Supplier<T> {
    private final Supplier<T> body;
    private @Nullable Budget budget;
    private boolean cancelled;

    Run(Supplier<T> body) {
        this.body = body;
    }

    @Override
    public T get() {
        synchronized (this) {
            budget = Budget.current();
            if (cancelled) {
                budget.cancel();
            }
        }
        return body.get();
    }

    synchronized void cancel() {
        cancelled = true;
        if (budget != null) {
            budget.cancel();
        }
    }
}
