package dev.deckle.runtime;

import static dev.deckle.runtime.ErrorKind.CANCELLED;
import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;
import static dev.deckle.runtime.ErrorKind.RECURSION_ERROR;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The time, memory, depth and output that one evaluation has left. Only the evaluation's own thread uses it, apart
 * from {@link #cancel}. Memory means what is live at one time, which is all that is {@linkplain #hold held}.
 */
public final class Budget implements Census.Shared {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final int TICKS_PER_CHECK = 256;
    private static final long NANOS_PER_CLOCK_READING = 1_000_000;

    private final Limits limits;
    private final Scheduler.@Nullable Turn turn;
    private final MemoryAccount memory;
    private final long cpuAtStart = threadCpuNanos();
    private volatile boolean cancelled;
    private long ticksLeft = TICKS_PER_CHECK;
    private long lastReading = System.nanoTime();
    private long helperNanos;

    private long printed;
    private int depth;

    Budget(Limits limits, Scheduler.@Nullable Turn turn, Headroom.@Nullable Claim claim) {
        this.limits = limits;
        this.turn = turn;
        this.memory = new MemoryAccount(limits.memoryBytes(), claim);
    }

    /** The budget of the evaluation on this thread. Keep it in a local for a hot loop. */
    public static Budget current() {
        return Evaluation.current().budget();
    }

    public Limits limits() {
        return limits;
    }

    /** Counts one small step of work. Call it in every loop whose length the user decides. */
    public void poll() {
        poll(1);
    }

    /** Counts {@code steps} of work; now and then this ends a run that is out of time, or lets shorter ones pass. */
    public void poll(long steps) {
        ticksLeft -= steps;
        if (ticksLeft <= 0) {
            ticksLeft = TICKS_PER_CHECK;
            checkTime();
        }
    }

    private void checkTime() {
        if (cancelled || Thread.currentThread().isInterrupted()) {
            throw CANCELLED.of("the run was stopped");
        }
        memory.settle();
        if (System.nanoTime() - lastReading < NANOS_PER_CLOCK_READING) {
            return;
        }
        long used = threadCpuNanos() - cpuAtStart + helperNanos;
        if (used > limits.cpuTime().toNanos()) {
            throw LIMIT_EXCEEDED.of(
                    "the code ran past its time limit of %s s; look for a loop that never ends, or use less data",
                    limits.cpuTime().toMillis() / 1000.0);
        }
        memory.audit(used);
        if (turn != null) {
            turn.giveWay(used);
        }
        lastReading = System.nanoTime();
    }

    /** Call before allocating {@code bytes}. Filling memory takes time, so this polls too. */
    public void charge(long bytes) {
        memory.charge(bytes);
        poll(1 + (bytes >> 6));
        // After the poll, in which the run may wait while others fill the heap.
        memory.claimHeap(bytes);
    }

    /** Says that earlier evaluations of the same session left up to {@code bytes} in use. */
    public void inherit(long bytes) {
        memory.inherit(bytes);
    }

    /** An upper bound on the memory in use, with what was inherited. */
    public long bytesCharged() {
        return memory.inUse();
    }

    /** An upper bound on what this evaluation has added to the memory in use. */
    public long bytesAdded() {
        return memory.added();
    }

    /**
     * Counts everything reachable from {@code root} as live until the hold is closed. Hold any collection that grows
     * while only Java code refers to it. Holds nest: closing one also closes those taken after it.
     */
    public Hold hold(Object root) {
        return memory.hold(root);
    }

    /** Goes one call deeper; pair it with {@link #leave} in a {@code finally}. */
    public void enter() {
        enter(1);
    }

    /** As {@link #enter()}, for a call that takes as much of the stack as {@code levels} ordinary ones. */
    public void enter(int levels) {
        poll();
        if (depth + levels > limits.depth()) {
            throw RECURSION_ERROR.of(
                    "calls or values are nested more than %d deep; check that the recursion has a case that ends it",
                    limits.depth());
        }
        depth += levels;
    }

    public void leave() {
        leave(1);
    }

    public void leave(int levels) {
        depth -= levels;
    }

    /** Does {@code work} one level deeper. Use it wherever Java code recurses over what a cell has built. */
    public static <T extends @Nullable Object> T deeper(Supplier<T> work) {
        Budget budget = current();
        budget.enter();
        try {
            return work.get();
        } finally {
            budget.leave();
        }
    }

    /** Call before printing {@code chars} characters. */
    public void chargeOutput(long chars) {
        printed += chars;
        if (printed > limits.outputChars()) {
            throw LIMIT_EXCEEDED.of(
                    "the code printed more than its limit of %,d characters; print a slice or a summary",
                    limits.outputChars());
        }
    }

    /** Ends the run at its next poll. Any thread may call it; interrupting its thread does the same. */
    public void cancel() {
        cancelled = true;
    }

    void chargeHelperTime(long nanos) {
        helperNanos += nanos;
    }

    static long threadCpuNanos() {
        return THREADS.getCurrentThreadCpuTime();
    }

    /** An open {@link #hold}. */
    public interface Hold extends AutoCloseable {
        @Override
        void close();
    }
}
