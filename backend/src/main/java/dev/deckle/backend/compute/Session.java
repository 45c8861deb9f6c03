package dev.deckle.backend.compute;

import static org.springframework.http.HttpStatus.TOO_MANY_REQUESTS;

import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.interpreter.Interpreter;
import dev.deckle.library.Library;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Census;
import dev.deckle.runtime.RandomState;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The names and the random stream that persist between one client's evaluations. */
final class Session {
    private static final int MOST_WAITING = 16;

    private final Owner owner;
    private final Interpreter interpreter = new Interpreter(Library.standard());
    private final RandomState random = RandomState.unseeded();
    private final ReentrantLock turn = new ReentrantLock(true);

    private volatile @Nullable Run<?> running;
    private volatile boolean closed;
    private volatile long bytes;
    private boolean bytesAreExact = true;

    Session(Owner owner) {
        this.owner = owner;
    }

    Owner owner() {
        return owner;
    }

    RandomState random() {
        return random;
    }

    /** An upper bound on the memory that its names hold. */
    long bytes() {
        return bytes;
    }

    /** Makes {@link #bytes} exact, unless the session is running. */
    void recount() {
        if (turn.tryLock()) {
            try {
                if (!bytesAreExact) {
                    bytes = Census.measure(interpreter);
                    bytesAreExact = true;
                }
            } finally {
                turn.unlock();
            }
        }
    }

    /** When the session's earlier evaluations have ended, has {@code runner} evaluate {@code body}. */
    <T> T evaluate(Function<Supplier<T>, T> runner, Function<Interpreter, T> body) {
        if (turn.getQueueLength() >= MOST_WAITING) {
            throw new Refusal(TOO_MANY_REQUESTS, "a session runs one evaluation at a time; wait for the earlier ones");
        }
        turn.lock();
        try {
            Run<T> run = new Run<>(() -> countingMemory(body));
            running = run;
            if (closed) {
                throw Sessions.gone();
            }
            bytesAreExact = false;
            return runner.apply(run);
        } finally {
            running = null;
            turn.unlock();
        }
    }

    private <T> T countingMemory(Function<Interpreter, T> body) {
        Budget budget = Budget.current();
        budget.inherit(bytes);
        try (Budget.Hold ignored = budget.hold(interpreter)) {
            return body.apply(interpreter);
        } finally {
            bytes = budget.bytesCharged();
        }
    }

    /** Stops what it is running, and refuses what is waiting. */
    void close() {
        closed = true;
        Run<?> run = running;
        if (run != null) {
            run.cancel();
        }
    }
}
