package dev.deckle.backend.compute;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.deckle.backend.http.Owner;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Lines up each person's runs, so that sending many gets nobody more of the server. */
final class Turns {
    private final int runsEach;

    /** A line lasts as long as someone is in it. */
    private final Cache<Owner, Semaphore> lines =
            Caffeine.newBuilder().weakValues().build();

    Turns(int runsEach) {
        this.runsEach = runsEach;
    }

    <T> T take(Owner owner, Supplier<T> run) {
        Semaphore line = lines.get(owner, key -> new Semaphore(runsEach, true));
        line.acquireUninterruptibly();
        try {
            return run.get();
        } finally {
            line.release();
        }
    }
}
