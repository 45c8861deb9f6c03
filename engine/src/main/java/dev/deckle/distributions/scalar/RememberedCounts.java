package dev.deckle.distributions.scalar;

import static java.lang.Double.NaN;

import dev.deckle.special.Tail;
import java.util.Arrays;

/** A count law for one block of points, among which the same few counts come up again and again. */
final class RememberedCounts extends CountLaw {
    private static final int SLOTS = 256;

    private final CountLaw law;
    // A count's slot is its low bits. Each holds the count, or NaN while it is empty, and then the answer.
    private final double[] masses = emptySlots();
    private final double[] lowerTails = emptySlots();
    private final double[] upperTails = emptySlots();

    /** It may be asked for logs of tails or for plain tails, but not for both. */
    RememberedCounts(CountLaw law) {
        super(law.high());
        this.law = law;
    }

    private static double[] emptySlots() {
        double[] slots = new double[2 * SLOTS];
        Arrays.fill(slots, NaN);
        return slots;
    }

    private static int slotOf(double k) {
        return 2 * (int) ((long) k & (SLOTS - 1));
    }

    @Override
    public double logDensity(double k) {
        int slot = slotOf(k);
        if (masses[slot] != k) {
            masses[slot] = k;
            masses[slot + 1] = law.logDensity(k);
        }
        return masses[slot + 1];
    }

    @Override
    public double tail(double k, Tail tail) {
        double[] tails = tail.isLower() ? lowerTails : upperTails;
        int slot = slotOf(k);
        if (tails[slot] != k) {
            tails[slot] = k;
            tails[slot + 1] = law.tail(k, tail);
        }
        return tails[slot + 1];
    }

    @Override
    protected double guess(double p) {
        return law.guess(p);
    }
}
