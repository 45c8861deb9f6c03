package dev.deckle.runtime;

import static dev.deckle.runtime.ErrorKind.CANCELLED;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Shares the cores between evaluations so that long runs never delay short ones. A new run starts at once. When it has
 * had its first slice it becomes a long run, and long runs take turns on the cores that short ones leave free. One long
 * run always goes on, so none starves.
 */
public final class Scheduler {
    private static final long SLICE_NANOS = 20_000_000;

    private final int cores;
    private final ReentrantLock lock = new ReentrantLock();
    private final Deque<Turn> waiting = new ArrayDeque<>();
    private int shortRuns;
    private int longRuns;

    public Scheduler(int cores) {
        this.cores = cores;
    }

    Turn arrive() {
        lock.lock();
        try {
            shortRuns++;
            return new Turn();
        } finally {
            lock.unlock();
        }
    }

    private int coresForLongRuns() {
        return Math.max(1, cores - shortRuns);
    }

    private void resumeWaiting() {
        while (!waiting.isEmpty() && longRuns < coresForLongRuns()) {
            Turn next = waiting.remove();
            next.state = State.LONG;
            longRuns++;
            next.resumed.signal();
        }
    }

    private enum State {
        SHORT,
        LONG,
        WAITING
    }

    /** One run's place in the rotation. */
    final class Turn implements AutoCloseable {
        private final Condition resumed = lock.newCondition();
        private State state = State.SHORT;
        private long sliceEnd = SLICE_NANOS;

        /** Blocks while other runs have the better claim to the cores. */
        void giveWay(long cpuNanosUsed) {
            lock.lock();
            try {
                boolean crowdedOut = state == State.LONG && longRuns > coresForLongRuns();
                if (cpuNanosUsed >= sliceEnd || crowdedOut) {
                    stepAside();
                    waiting.add(this);
                    resumeWaiting();
                    while (state == State.WAITING) {
                        resumed.await();
                    }
                    sliceEnd = cpuNanosUsed + SLICE_NANOS;
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw CANCELLED.of("the run was stopped");
            } finally {
                lock.unlock();
            }
        }

        private void stepAside() {
            switch (state) {
                case SHORT -> shortRuns--;
                case LONG -> longRuns--;
                case WAITING -> waiting.remove(this);
            }
            state = State.WAITING;
        }

        @Override
        public void close() {
            lock.lock();
            try {
                stepAside();
                resumeWaiting();
            } finally {
                lock.unlock();
            }
        }
    }
}
