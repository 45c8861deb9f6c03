package dev.deckle.runtime;

import com.google.common.primitives.Ints;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Runs a loop in chunks on the idle cores, polling the budget between them. Chunk boundaries depend on the arguments
 * alone, so a result is the same on any number of threads. A chunk on another thread sees no tape and no budget.
 */
public final class Parallel {
    /** Elements in a chunk of cheap work: enough to be worth waking a thread for, few enough to poll often. */
    public static final int GRAIN = 1 << 15;

    private static final int HELPERS = Runtime.getRuntime().availableProcessors() - 1;
    private static final long SPIN_NANOS = 200_000;

    /** Waking a thread takes as long as a loop over 100,000 floats, so a helper stays this long for the next loop. */
    private static final long LINGER_NANOS = 100_000;

    private static final AtomicReference<@Nullable Parallel> LATEST = new AtomicReference<>();
    private static final AtomicInteger LINGERING = new AtomicInteger();

    private final int size;
    private final int grain;
    private final int chunks;
    private final Chunk body;
    private final AtomicInteger nextChunk = new AtomicInteger();
    private final AtomicInteger busyHelpers = new AtomicInteger();
    private final AtomicLong helperNanos = new AtomicLong();
    private volatile @Nullable Throwable failure;
    private int failedChunk = Integer.MAX_VALUE;

    private Parallel(int size, int grain, Chunk body) {
        this.size = size;
        this.grain = grain;
        this.chunks = (size - 1) / grain + 1;
        this.body = body;
    }

    /** The body of a loop over {@code from <= i < to}. */
    public interface Chunk {
        void run(int from, int to);
    }

    /** For cheap work, in chunks that are small enough to share out evenly and large enough to set up seldom. */
    public static void forChunks(int size, Chunk body) {
        forChunks(size, size <= GRAIN ? GRAIN : Ints.constrainToRange(size / 16, GRAIN / 4, 4 * GRAIN), body);
    }

    /** Covers {@code 0 <= i < size} with chunks of {@code grain}. If several fail, the first one's error is thrown. */
    public static void forChunks(int size, int grain, Chunk body) {
        if (size > grain) {
            new Parallel(size, grain, body).run();
        } else if (size > 0) {
            body.run(0, size);
        }
    }

    private void run() {
        Budget budget = Budget.current();
        LATEST.set(this);
        for (int i = Math.min(HELPERS, chunks - 1) - LINGERING.get(); i > 0; i--) {
            ForkJoinPool.commonPool().execute(this::helpAndLinger);
        }
        try {
            while (runNextChunk()) {
                budget.poll(GRAIN);
            }
        } finally {
            nextChunk.set(chunks);
            LATEST.compareAndSet(this, null);
            awaitHelpers();
            budget.chargeHelperTime(helperNanos.get());
        }
        if (failure instanceof Error error) {
            throw error;
        } else if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private void helpAndLinger() {
        for (Parallel loop = this; loop != null; loop = awaitNextLoop()) {
            loop.help();
        }
    }

    private static @Nullable Parallel awaitNextLoop() {
        LINGERING.incrementAndGet();
        for (long start = System.nanoTime(); unfinished() == null && System.nanoTime() - start < LINGER_NANOS; ) {
            Thread.onSpinWait();
        }
        LINGERING.decrementAndGet();
        // Looking once more catches a loop that counted on this thread at the last moment.
        return unfinished();
    }

    private static @Nullable Parallel unfinished() {
        Parallel loop = LATEST.get();
        return loop != null && loop.nextChunk.get() < loop.chunks && loop.failure == null ? loop : null;
    }

    private void help() {
        long start = Budget.threadCpuNanos();
        busyHelpers.incrementAndGet();
        while (runNextChunk()) {}
        helperNanos.addAndGet(Budget.threadCpuNanos() - start);
        busyHelpers.decrementAndGet();
    }

    private boolean runNextChunk() {
        int chunk = failure == null ? nextChunk.getAndIncrement() : chunks;
        if (chunk >= chunks) {
            return false;
        }
        try {
            int from = chunk * grain;
            body.run(from, from + Math.min(grain, size - from));
        } catch (RuntimeException | Error e) {
            fail(chunk, e);
        }
        return true;
    }

    private synchronized void fail(int chunk, Throwable cause) {
        if (chunk < failedChunk) {
            failedChunk = chunk;
            failure = cause;
        }
    }

    /** A helper is at most one chunk from done, which is usually sooner than a parked thread could be woken. */
    private void awaitHelpers() {
        long start = System.nanoTime();
        while (busyHelpers.get() > 0) {
            if (System.nanoTime() - start < SPIN_NANOS) {
                Thread.onSpinWait();
            } else {
                LockSupport.parkNanos(SPIN_NANOS);
            }
        }
    }
}
