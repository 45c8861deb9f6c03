package dev.deckle.runtime;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;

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
    private static final Headroom HEAP = new Headroom(JVM.maxMemory());

    private final long capacity;
    private long claimed;
    private long promised;

    Headroom(long capacity) {
        this.capacity = capacity;
    }

    /** A claim on this JVM's heap. */
    public static Claim claim() {
        return HEAP.new Claim();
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
                return claimed <= capacity / 8 || leaves(total / 8);
            }
        }

        /** As {@link #grow}, after {@link #tryGrow} has failed and the run has counted what it really holds. */
        void growRecounted(long total, long wanted) {
            synchronized (Headroom.this) {
                set(total, wanted);
                if (claimed > capacity / 16) {
                    grow(total, wanted);
                }
            }
        }

        /** Makes sure of the room, collecting garbage if it must, or throws LimitExceeded. */
        public void grow(long total, long wanted) {
            synchronized (Headroom.this) {
                set(total, wanted);
                // More than tryGrow asks for, or a run at the edge would collect at every step.
                long spare = total / 4;
                if (!leaves(spare)) {
                    System.gc();
                    if (!leaves(spare)) {
                        set(total - wanted, 0);
                        throw LIMIT_EXCEEDED.of("the server is out of memory, since other work holds much of it;"
                                + " use smaller values, or try again later");
                    }
                }
            }
        }

        private boolean leaves(long spare) {
            long ceiling = capacity / 10 * (size <= capacity / 128 ? 9 : 8);
            return JVM.totalMemory() - JVM.freeMemory() + promised + spare <= ceiling;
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
