package dev.deckle.distributions.composed;

import static dev.deckle.tensor.DType.FLOAT32;
import static dev.deckle.tensor.DType.FLOAT64;
import static dev.deckle.tensor.DType.INT64;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Term;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.function.IntToLongFunction;

/** Quantiles of a scalar distribution that has only its tails to go by. */
final class Quantiles {
    private Quantiles() {}

    /**
     * The least number whose cdf is at least {@code p}, where that is strictly between 0 and 1. It bisects the floats of
     * the distribution's dtype in their order, so it takes one step for each of their bits.
     */
    static Term search(Distribution distribution, Term p) {
        Tensor wanted = Batches.widened(p.tensor(), distribution.batchShape());
        Term found = new Term(Recording.unrecorded(() -> bisect(distribution, wanted)));
        return distribution.isDiscrete() ? found : movingWith(distribution, found, p);
    }

    /** The constants {@code points}, with the gradient that keeps their cdf at {@code p}. */
    static Term movingWith(Distribution distribution, Term points, Term p) {
        if (Recording.recorders().isEmpty()) {
            return points;
        }
        Tensor x = points.as(distribution.floatDType());
        Term density = Term.of(Recording.unrecorded(() -> distribution.prob(x)));
        return p.minus(Term.of(distribution.cdf(x))).over(density).withValue(points.tensor());
    }

    private static Tensor bisect(Distribution distribution, Tensor probabilities) {
        DType dtype = distribution.floatDType();
        double[] p = probabilities.toDoubleArray();
        long infinity = dtype == FLOAT32
                ? Float.floatToIntBits(Float.POSITIVE_INFINITY)
                : Double.doubleToLongBits(POSITIVE_INFINITY);
        long[] below = Buffer.allocate(INT64, p.length).longs();
        long[] enough = Buffer.allocate(INT64, p.length).longs();
        Arrays.fill(below, -infinity);
        Arrays.fill(enough, infinity);
        // The upper tail has the digits near 1, but a step's height must be met exactly as cdf reports it.
        double upperFrom = distribution.isDiscrete() ? 1 : 0.5;
        boolean anyLower = Arrays.stream(p).anyMatch(each -> each <= upperFrom);
        boolean anyUpper = Arrays.stream(p).anyMatch(each -> each > upperFrom);
        for (int step = 0; step < dtype.byteSize() * Byte.SIZE; step++) {
            Tensor x = points(probabilities.shape(), dtype, i -> middle(below[i], enough[i]));
            Buffer lower = (anyLower ? distribution.cdf(x) : x).buffer();
            Buffer upper = (anyUpper ? distribution.survivalFunction(x) : x).buffer();
            for (int i = 0; i < p.length; i++) {
                boolean reached = p[i] > upperFrom ? upper.getDouble(i) <= 1 - p[i] : lower.getDouble(i) >= p[i];
                (reached ? enough : below)[i] = middle(below[i], enough[i]);
            }
        }
        return Reshaping.cast(points(probabilities.shape(), dtype, i -> enough[i]), FLOAT64);
    }

    private static long middle(long low, long high) {
        return (low & high) + ((low ^ high) >> 1);
    }

    /** The floats at these places in the order of all floats, counted from 0. */
    private static Tensor points(Shape shape, DType dtype, IntToLongFunction places) {
        Buffer values = Buffer.allocate(dtype, shape.size());
        for (int i = 0; i < values.size(); i++) {
            long place = places.applyAsLong(i);
            long bits = Math.abs(place);
            double size = dtype == FLOAT32 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
            values.setDouble(i, place < 0 ? -size : size);
        }
        return Tensor.of(shape, values);
    }
}
