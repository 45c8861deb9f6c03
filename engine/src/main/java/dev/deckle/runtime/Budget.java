package dev.deckle.runtime;

import static dev.deckle.runtime.ErrorKind.CANCELLED;
import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;
import static dev.deckle.runtime.ErrorKind.RECURSION_ERROR;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The time, memory, depth and output that one evaluation has left. Only the evaluation's own thread uses it, apart
 * from {@link #cancel}.
 *
 * <p>Memory means live memory. Every allocation is charged first and nothing is ever refunded; when the charges pass
 * the limit, a {@link Census} of all that is {@linkplain #hold held} replaces them with what is really still in use.
 */
public final class Budget implements Census.Shared {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final int TICKS_PER_CHECK = 1 << 12;
    private static final long NANOS_PER_CLOCK_READING = 1_000_000;

    private final Limits limits;
    private final Scheduler.@Nullable Turn turn;
    private final Headroom.@Nullable Claim claim;
    private final List<Object> roots = new ArrayList<>();
    private final long cpuAtStart = threadCpuNanos();
    private volatile boolean cancelled;
    private long ticksLeft = TICKS_PER_CHECK;
    private long lastReading = System.nanoTime();
    private long helperNanos;
    private long charged;
    private long unclaimed;
    private long nextCensus;
    private long printed;
    private int depth;

    Budget(Limits limits, Scheduler.@Nullable Turn turn, Headroom.@Nullable Claim claim) {
        this.limits = limits;
        this.turn = turn;
        this.claim = claim;
        this.nextCensus = limits.memoryBytes();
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
        if (cancelled) {
            throw CANCELLED.of("the run was stopped");
        }
        if (claim != null) {
            claim.settle();
        }
        if (System.nanoTime() - lastReading < NANOS_PER_CLOCK_READING) {
            return;
        }
        long used = threadCpuNanos() - cpuAtStart + helperNanos;
        if (used > limits.cpuTime().toNanos()) {
            throw LIMIT_EXCEEDED.of(
                    "the code ran past its time limit of %s s; look for a loop that never ends, or use less data",
                    limits.cpuTime().toMillis() / 1000.0);
        }
        if (turn != null) {
            turn.giveWay(used);
        }
        lastReading = System.nanoTime();
    }

    /** Call before allocating {@code bytes}. Filling memory takes time, so this polls too. */
    public void charge(long bytes) {
        if (bytes < 0 || bytes > limits.memoryBytes()) {
            throw outOfMemory(bytes < 0 ? Long.MAX_VALUE : bytes, 0);
        }
        charged += bytes;
        if (charged > nextCensus) {
            recount(bytes);
        }
        poll(1 + (bytes >> 6));
        // After the poll, in which the run may wait while others fill the heap.
        unclaimed += bytes;
        if (unclaimed > Headroom.STEP) {
            unclaimed = 0;
            claimHeap(bytes);
        }
    }

    private void claimHeap(long wanted) {
        if (claim != null && !claim.tryGrow(charged, wanted)) {
            recount(wanted);
            claim.growRecounted(charged, wanted);
        }
    }

    private void recount(long wanted) {
        long live = Census.measure(roots);
        if (live + wanted > limits.memoryBytes()) {
            throw outOfMemory(wanted, live);
        }
        charged = live + wanted;
        // Near the limit, a census for every allocation would make the run quadratic.
        nextCensus = Math.max(limits.memoryBytes(), charged + limits.memoryBytes() / 8);
    }

    private DeckleException outOfMemory(long wanted, long live) {
        return LIMIT_EXCEEDED.of(
                "this needs %s%s, past the memory limit of %s; use smaller values, or del those you no longer need",
                size(wanted), live == 0 ? "" : " beside the " + size(live) + " in use", size(limits.memoryBytes()));
    }

    private static String size(long bytes) {
        if (bytes < 1 << 20) {
            return bytes + " bytes";
        }
        return String.format(Locale.ROOT, "%,.0f MB", bytes / (double) (1 << 20));
    }

    /** Starts from what an earlier evaluation of the same session left in use: its {@link #bytesCharged}. */
    public void inherit(long bytes) {
        charged += bytes;
    }

    /** An upper bound on the memory in use. */
    public long bytesCharged() {
        return charged;
    }

    /**
     * Counts everything reachable from {@code root} as live until the hold is closed. Hold any collection that grows
     * while only Java code refers to it. Holds nest: closing one also closes those taken after it.
     */
    public Hold hold(Object root) {
        int mark = roots.size();
        roots.add(root);
        return () -> {
            while (roots.size() > mark) {
                roots.remove(roots.size() - 1);
            }
        };
    }

    /** Goes one call deeper; pair it with {@link #leave} in a {@code finally}. */
    public void enter() {
        if (depth >= limits.depth()) {
            throw RECURSION_ERROR.of(
                    "calls or values are nested more than %d deep; check that the recursion has a case that ends it",
                    limits.depth());
        }
        depth++;
        poll();
    }

    public void leave() {
        depth--;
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

    /** Ends the run at its next poll. Any thread may call it. */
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
