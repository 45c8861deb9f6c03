package dev.deckle.runtime;

import com.google.common.primitives.Ints;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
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

    /** Helpers find their work here, so a task that is still queued keeps no finished loop's arrays alive. */
    private static final Queue<Parallel> RUNNING = new ConcurrentLinkedQueue<>();

    private static final AtomicInteger ENLISTED = new AtomicInteger();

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
        RUNNING.add(this);
        while (enlist(Math.min(HELPERS, chunks - 1))) {
            ForkJoinPool.commonPool().execute(Parallel::serve);
        }
        try {
            while (runNextChunk()) {
                budget.poll(GRAIN);
            }
        } finally {
            nextChunk.set(chunks);
            RUNNING.remove(this);
            awaitHelpers();
            budget.chargeHelperTime(helperNanos.get());
        }
        if (failure instanceof Error error) {
            throw error;
        } else if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    /** Counts one more helper in, unless there are so many already. */
    private static boolean enlist(int most) {
        return ENLISTED.getAndUpdate(count -> count < most ? count + 1 : count) < most;
    }

    private static void serve() {
        do {
            try {
                helpWhileNeeded();
            } finally {
                ENLISTED.decrementAndGet();
            }
            // Looking once more catches a loop that counted on this thread at the last moment.
        } while (unfinished() != null && enlist(HELPERS));
    }

    private static void helpWhileNeeded() {
        long lastNeeded = System.nanoTime();
        do {
            Parallel loop = unfinished();
            if (loop == null) {
                Thread.onSpinWait();
            } else {
                loop.help();
                lastNeeded = System.nanoTime();
            }
        } while (System.nanoTime() - lastNeeded < LINGER_NANOS);
    }

    private static @Nullable Parallel unfinished() {
        for (Parallel loop : RUNNING) {
            if (loop.nextChunk.get() < loop.chunks && loop.failure == null) {
                return loop;
            }
        }
        return null;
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
