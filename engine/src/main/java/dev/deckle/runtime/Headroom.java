package dev.deckle.runtime;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Keeps a server's work from filling the heap, which budgets cannot do: each may be kept while their sum is too much.
 * It goes by the heap itself, so idle kernels, sessions, request bodies and an op's temporaries all count.
 *
 * <p>Work must leave room in proportion to its own size. So the largest is refused first, and small work goes on.
 */
public final class Headroom {
    /** Work asks once for each step by which it grows, so most runs never do. */
    public static final long STEP = 256 << 10;

    private static final Runtime JVM = Runtime.getRuntime();
    private static final long CAPACITY = JVM.maxMemory();
    private static final Headroom HEAP = new Headroom();

    private final Set<Cache> caches = Collections.newSetFromMap(new WeakHashMap<>());
    private long claimed;
    private long promised;

    private Headroom() {}

    /** A claim on this JVM's heap. */
    public static Claim claim() {
        return HEAP.new Claim();
    }

    /** What can be made again, and so is dropped before any work is refused. */
    public interface Cache {
        /** Tells whether it held anything. */
        boolean drop();
    }

    public static void register(Cache cache) {
        synchronized (HEAP) {
            HEAP.caches.add(cache);
        }
    }

    private boolean dropCaches() {
        return caches.stream().map(Cache::drop).reduce(false, Boolean::logicalOr);
    }

    /** One run's or one body's part of the heap. Only one thread uses it. */
    public final class Claim implements AutoCloseable {
        private long size;
        private long pending;

        /**
         * Tells whether there is plainly room for work of {@code total} bytes, {@code wanted} of them yet to be
         * allocated. The heap may be full of garbage alone, so it is not looked at while all claims are modest.
         */
        boolean tryGrow(long total, long wanted) {
            synchronized (Headroom.this) {
                set(total, wanted);
                return claimed <= CAPACITY / 8 || leaves(total / 16);
            }
        }

        /** As {@link #grow}, after {@link #tryGrow} has failed and the run has counted what it really holds. */
        void growRecounted(long total, long wanted) {
            synchronized (Headroom.this) {
                set(total, wanted);
                if (claimed > CAPACITY / 16) {
                    grow(total, wanted);
                }
            }
        }

        /** Makes sure of the room, collecting garbage if it must, or throws LimitExceeded. */
        public void grow(long total, long wanted) {
            synchronized (Headroom.this) {
                set(total, wanted);
                // More than tryGrow asks for, or a run at the edge would collect at every step.
                long spare = total / 8;
                boolean fits = leaves(spare) || leavesCollected(spare) || (dropCaches() && leavesCollected(spare));
                if (!fits) {
                    set(total - wanted, 0);
                    throw LIMIT_EXCEEDED.of("the server is out of memory, since other work holds much of it;"
                            + " use smaller values, or try again later");
                }
            }
        }

        private boolean leavesCollected(long spare) {
            System.gc();
            return leaves(spare);
        }

        private boolean leaves(long spare) {
            long used = JVM.totalMemory() - JVM.freeMemory();
            // Arrays of an awkward size leave the ends of G1's regions empty, which the JVM counts as free.
            long gaps = Math.min(claimed, used) / 3;
            long ceiling = CAPACITY / 10 * (size <= CAPACITY / 128 ? 9 : 8);
            return used + gaps + promised + spare <= ceiling;
        }

        /** Says that what was wanted has been allocated, so the heap now shows it. */
        public void settle() {
            if (pending > 0) {
                set(size, 0);
            }
        }

        private void set(long total, long wanted) {
            synchronized (Headroom.this) {
                claimed += total - size;
                promised += wanted - pending;
                size = total;
                pending = wanted;
            }
        }

        @Override
        public void close() {
            if (size > 0) {
                set(0, 0);
            }
        }
    }
}
