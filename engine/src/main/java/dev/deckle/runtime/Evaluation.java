package dev.deckle.runtime;

import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The context of one run of user code: its budget, its random state and whatever higher layers attach, such as the
 * gradient tapes. It is bound to the thread for the length of {@link #run}. Outside any run, a thread has a context of
 * its own with no limits, so Java callers need not know of it.
 */
public final class Evaluation implements Census.Shared {
    private static final ThreadLocal<Evaluation> CURRENT =
            ThreadLocal.withInitial(() -> new Evaluation(new Budget(Limits.NONE, null, null), RandomState.unseeded()));

    private final Budget budget;
    private final RandomState random;
    private final IdentityHashMap<Slot<?>, Object> attachments = new IdentityHashMap<>(4);

    private Evaluation(Budget budget, RandomState random) {
        this.budget = budget;
        this.random = random;
    }

    public static Evaluation current() {
        return CURRENT.get();
    }

    /** Runs {@code body} on this thread within {@code limits}. */
    public static <T> T run(Limits limits, RandomState random, Supplier<T> body) {
        return run(new Evaluation(new Budget(limits, null, null), random), body);
    }

    /** As {@link #run(Limits, RandomState, Supplier)}, sharing the cores and the heap with the scheduler's other runs. */
    public static <T> T run(Scheduler scheduler, Limits limits, RandomState random, Supplier<T> body) {
        try (Scheduler.Turn turn = scheduler.arrive();
                Headroom.Claim claim = Headroom.claim()) {
            return run(new Evaluation(new Budget(limits, turn, claim), random), body);
        }
    }

    private static <T> T run(Evaluation evaluation, Supplier<T> body) {
        Evaluation outer = CURRENT.get();
        CURRENT.set(evaluation);
        try (Budget.Hold ignored = evaluation.budget.hold(evaluation.attachments)) {
            return body.get();
        } catch (StackOverflowError | OutOfMemoryError e) {
            throw Faults.of(e);
        } finally {
            CURRENT.set(outer);
        }
    }

    public Budget budget() {
        return budget;
    }

    public RandomState random() {
        return random;
    }

    public <T> @Nullable T get(Slot<T> slot) {
        return attachments.isEmpty() ? null : slot.type.cast(attachments.get(slot));
    }

    /** Attaches {@code value}, or detaches what is there. Attachments count as live memory. */
    public <T> void set(Slot<T> slot, @Nullable T value) {
        if (value == null) {
            attachments.remove(slot);
        } else {
            attachments.put(slot, value);
        }
    }

    /** A key under which a higher layer keeps its state for one evaluation. */
    public static final class Slot<T> implements Census.Shared {
        private final Class<T> type;

        public Slot(Class<T> type) {
            this.type = type;
        }
    }
}
