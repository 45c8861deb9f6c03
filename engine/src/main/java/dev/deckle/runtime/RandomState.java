package dev.deckle.runtime;

import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.apache.commons.rng.core.source64.XoRoShiRo128PlusPlus;

/**
 * The source of seeds for one session. Each random op takes one seed and derives a stream for each fixed chunk of its
 * result, so the draws do not depend on how many threads fill them.
 */
public final class RandomState {
    private SplitMix64 seeds;
    private OptionalLong reseededTo = OptionalLong.empty();
    private boolean drewBeforeReseed;

    private RandomState(long seed) {
        this.seeds = new SplitMix64(seed);
    }

    public static RandomState seeded(long seed) {
        return new RandomState(seed);
    }

    public static RandomState unseeded() {
        return new RandomState(ThreadLocalRandom.current().nextLong());
    }

    public void reseed(long seed) {
        seeds = new SplitMix64(seed);
        reseededTo = OptionalLong.of(seed);
    }

    /** The seed for an op that was given none. */
    public long nextSeed() {
        drewBeforeReseed |= reseededTo.isEmpty();
        return seeds.nextLong();
    }

    /** Whether anything has depended on the seed that it started with. */
    public boolean drewBeforeReseed() {
        return drewBeforeReseed;
    }

    /** What {@link #reseed} was last given. */
    public OptionalLong reseededTo() {
        return reseededTo;
    }

    /** A seed for the {@code index}th independent part of an op: a chunk, or a component of a joint draw. */
    public static long split(long seed, long index) {
        return new SplitMix64(new SplitMix64(seed).nextLong() + index).nextLong();
    }

    public static UniformRandomProvider stream(long seed) {
        SplitMix64 mixer = new SplitMix64(seed);
        return new XoRoShiRo128PlusPlus(mixer.nextLong(), mixer.nextLong());
    }
}
