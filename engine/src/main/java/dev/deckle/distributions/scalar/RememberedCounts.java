package dev.deckle.distributions.scalar;

import dev.deckle.special.Tail;
import java.util.concurrent.atomic.AtomicLongArray;

/** A count law for many points, among which the counts near its middle come up again and again. */
final class RememberedCounts extends CountLaw {
    private static final int MOST_COUNTS = 1 << 14;

    private final CountLaw law;
    private final double first;
    private final int counts;

    /** For each count its mass and two tails. The bits are inverted, so that 0 means unknown. */
    private final AtomicLongArray known;

    RememberedCounts(CountLaw law, int points) {
        super(law.high());
        this.law = law;
        counts = (int) Math.min(Math.min(points / 4, MOST_COUNTS), law.high() + 1);
        first = Math.max(0, Math.floor(Math.min(law.guess(0.5) - counts / 2.0, law.high() + 1 - counts)));
        known = new AtomicLongArray(3 * counts);
    }

    @Override
    public double logDensity(double k) {
        if (!(k >= first && k - first < counts)) {
            return law.logDensity(k);
        }
        int slot = 3 * (int) (k - first);
        long bits = known.getOpaque(slot);
        return bits != 0 ? Double.longBitsToDouble(~bits) : remember(slot, law.logDensity(k));
    }

    @Override
    public double tail(double k, Tail tail) {
        if (!(k >= first && k - first < counts)) {
            return law.tail(k, tail);
        }
        int slot = 3 * (int) (k - first) + (tail.isLower() ? 1 : 2);
        long bits = known.getOpaque(slot);
        return bits != 0 ? Double.longBitsToDouble(~bits) : remember(slot, law.tail(k, tail));
    }

    private double remember(int slot, double answer) {
        known.setOpaque(slot, ~Double.doubleToRawLongBits(answer));
        return answer;
    }

    @Override
    protected double guess(double p) {
        return law.guess(p);
    }
}
