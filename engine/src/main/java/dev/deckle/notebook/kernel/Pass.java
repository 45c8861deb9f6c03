package dev.deckle.notebook.kernel;

import dev.deckle.runtime.Budget;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One going-through of a plan. Any thread may watch it or end it, whether or not it has begun. */
public final class Pass {
    private final Plan plan;
    private final Listener listener;
    private End end = End.DONE;
    private @Nullable Running running;
    private int done;

    /** How a pass ended. */
    public enum End {
        DONE,
        STOPPED,
        SUPERSEDED
    }

    /** Is told of each code cell in order. Now and then a pass starts over, and what is told last then holds. */
    public interface Listener {
        /** Where {@code ran} is false, an earlier run stood in. */
        void output(Output output, boolean ran, Inspector values);
    }

    /** Opens an {@link Inspection} of the cell just told of. It serves only until the listener returns. */
    public interface Inspector {
        <T> T inspect(Function<Inspection, T> reader);

        /** The names of the uploaded files that the cell asked for, whether or not they exist. */
        Set<String> files();
    }

    /**
     * How far a pass has come.
     *
     * @param cell null while none is running
     */
    public record Progress(@Nullable String cell, long millis, String stdout, int done, int total) {}

    private record Running(int index, long since, Budget budget, Supplier<String> stdout) {}

    public Pass(Plan plan, Listener listener) {
        this.plan = plan;
        this.listener = listener;
    }

    /** Fails the cell that is running, and those that would run after it. */
    public synchronized void stop() {
        if (end == End.DONE) {
            end = End.STOPPED;
        }
        interrupt();
    }

    /** Ends it in favour of {@code next}. The running cell is left to finish if {@code next} will need it. */
    public synchronized void supersede(Plan next) {
        end = End.SUPERSEDED;
        if (running != null && !plan.startsLike(next, running.index + 1)) {
            interrupt();
        }
    }

    /** Ends it because nobody is listening. */
    public synchronized void abandon() {
        if (end != End.SUPERSEDED) {
            end = End.SUPERSEDED;
            interrupt();
        }
    }

    private void interrupt() {
        if (running != null) {
            running.budget.cancel();
        }
    }

    public synchronized Progress progress() {
        int total = plan.steps().size();
        return running == null
                ? new Progress(null, 0, "", done, total)
                : new Progress(
                        plan.steps().get(running.index).id(),
                        (System.nanoTime() - running.since) / 1_000_000,
                        running.stdout.get(),
                        done,
                        total);
    }

    Plan plan() {
        return plan;
    }

    Listener listener() {
        return listener;
    }

    synchronized End end() {
        return end;
    }

    /** Runs {@code work}, within the current evaluation, as the step at {@code index}. */
    void run(int index, Supplier<String> stdout, Runnable work) {
        synchronized (this) {
            done = index;
            running = new Running(index, System.nanoTime(), Budget.current(), stdout);
            if (end != End.DONE) {
                interrupt();
            }
        }
        try {
            work.run();
        } finally {
            synchronized (this) {
                running = null;
            }
        }
    }
}
