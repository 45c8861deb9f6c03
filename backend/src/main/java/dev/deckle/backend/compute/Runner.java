package dev.deckle.backend.compute;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.springframework.http.HttpStatus.TOO_MANY_REQUESTS;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.io.FileSource;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import dev.deckle.runtime.Scheduler;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.stereotype.Service;

/**
 * The one way in which the server runs a user's code or reads a user's data: within the limits, sharing the cores, on a
 * thread with a deep stack.
 *
 * <p>Only some of the places are for long runs. When those are taken, a new run still starts, but is turned away if it
 * proves not to be short. So endless loops, however many, cannot fill the server.
 */
@Service
public class Runner implements DisposableBean {
    /** Address space, not memory: only the pages that a run reaches are ever touched. */
    private static final long STACK_BYTES = 256L << 20;

    private static final String THREAD_NAME = "deckle-run";
    private static final long SHORT_RUN_MILLIS = 1000;

    private final Scheduler scheduler;
    private final ExecutorService threads = Executors.newCachedThreadPool(Runner::newThread);
    private final Uploads uploads;
    private final Limits limits;
    private final LimitOptions options;
    private final @Nullable Turns turns;
    private final Semaphore places;
    private final Semaphore longPlaces;
    private volatile long lastEnd = System.nanoTime();

    Runner(LimitOptions options, Uploads uploads) {
        this.uploads = uploads;
        this.options = options;
        this.scheduler = new Scheduler(Math.max(1, Runtime.getRuntime().availableProcessors() - options.spareCores()));
        Integer runsEach = options.runsEach();
        this.turns = runsEach == null ? null : new Turns(runsEach);
        this.limits = options.perRun();
        this.places = new Semaphore(options.runs());
        this.longPlaces = new Semaphore(options.longRuns());
    }

    private static Thread newThread(Runnable work) {
        Thread thread = new Thread(null, work, THREAD_NAME, STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    }

    /** As {@link #run(RandomState, Supplier)}, in the owner's turn and with their files there for {@code dk.load}. */
    public <T> T run(Owner owner, RandomState random, Supplier<T> body) {
        return run(owner, limits, random, body);
    }

    <T> T run(Owner owner, Limits budget, RandomState random, Supplier<T> body) {
        Supplier<T> run = () -> run(budget, random, () -> {
            Evaluation.current().set(FileSource.UPLOADS, uploads.of(owner));
            return body.get();
        });
        // A run that another started would wait for ever for its starter's turn.
        boolean nested = Thread.currentThread().getName().equals(THREAD_NAME);
        return turns == null || nested ? run.get() : turns.take(owner, run);
    }

    /**
     * Runs {@code body} as one evaluation and waits for it. Parse the input and write the output inside it too, so that
     * they are budgeted.
     *
     * @throws DeckleException for a fault in the user's code or data, which is answered with 422
     * @throws Refusal with 429 when the server is full
     */
    public <T> T run(RandomState random, Supplier<T> body) {
        return run(limits, random, body);
    }

    private <T> T run(Limits budget, RandomState random, Supplier<T> body) {
        if (!places.tryAcquire()) {
            throw new Refusal(TOO_MANY_REQUESTS, "the server is running all that it can; try again in a moment");
        }
        try {
            Run<T> run = new Run<>(body);
            return await(run, threads.submit(() -> Evaluation.run(scheduler, budget, random, run)));
        } catch (ExecutionException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            Throwables.throwIfUnchecked(cause);
            throw new IllegalStateException(cause);
        } finally {
            lastEnd = System.nanoTime();
            places.release();
        }
    }

    /** Whether nothing is running, or has for this long. */
    public boolean hasBeenIdle(Duration time) {
        return places.availablePermits() == options.runs() && System.nanoTime() - lastEnd >= time.toNanos();
    }

    private <T> T await(Run<T> run, Future<T> result) throws ExecutionException {
        try {
            return requireNonNull(Uninterruptibles.getUninterruptibly(result, SHORT_RUN_MILLIS, MILLISECONDS));
        } catch (TimeoutException e) {
            return longPlaces.tryAcquire() ? awaitLong(result) : turnAway(run, result);
        }
    }

    private <T> T awaitLong(Future<T> result) throws ExecutionException {
        try {
            return requireNonNull(Uninterruptibles.getUninterruptibly(result));
        } finally {
            longPlaces.release();
        }
    }

    private static <T> T turnAway(Run<T> run, Future<T> result) throws ExecutionException {
        run.cancel();
        try {
            return requireNonNull(Uninterruptibles.getUninterruptibly(result));
        } catch (ExecutionException e) {
            if (e.getCause() instanceof DeckleException fault && fault.kind() == ErrorKind.CANCELLED) {
                throw new Refusal(
                        TOO_MANY_REQUESTS,
                        "the server has no room for another long run, so this one was stopped part-way; try again");
            }
            throw e;
        }
    }

    int running() {
        return options.runs() - places.availablePermits();
    }

    int runningLong() {
        return options.longRuns() - longPlaces.availablePermits();
    }

    @Override
    public void destroy() {
        threads.shutdownNow();
    }
}
