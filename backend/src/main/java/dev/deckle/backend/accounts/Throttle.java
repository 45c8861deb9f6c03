package dev.deckle.backend.accounts;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;

/** Allows each key a burst of tries, and then one for each interval. It counts on one server only. */
public final class Throttle {
    private static final int MOST_KEYS = 100_000;

    private final long intervalNanos;
    private final long burstNanos;

    /** When each key will have its whole burst again. */
    private final Cache<String, Long> restored;

    public Throttle(int burst, Duration interval) {
        this.intervalNanos = interval.toNanos();
        this.burstNanos = burst * intervalNanos;
        this.restored = Caffeine.newBuilder()
                .maximumSize(MOST_KEYS)
                .expireAfterWrite(interval.multipliedBy(burst))
                .build();
    }

    /** How long until the key has a try: zero if it has one now. */
    public synchronized Duration delay(String key) {
        return Duration.ofNanos(Math.max(0, debt(key) + intervalNanos - burstNanos));
    }

    /** Uses up a try and gives zero, or else gives the {@link #delay}. */
    @CanIgnoreReturnValue
    public synchronized Duration take(String key) {
        Duration delay = delay(key);
        if (delay.isZero()) {
            restored.put(key, System.nanoTime() + debt(key) + intervalNanos);
        }
        return delay;
    }

    synchronized void giveBack(String key) {
        restored.put(key, System.nanoTime() + debt(key) - intervalNanos);
    }

    private long debt(String key) {
        Long time = restored.getIfPresent(key);
        return time == null ? 0 : Math.max(0, time - System.nanoTime());
    }
}
