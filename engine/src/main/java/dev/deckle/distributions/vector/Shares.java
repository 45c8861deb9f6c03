package dev.deckle.distributions.vector;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static dev.deckle.tensor.DType.FLOAT32;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Classes;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Term;
import dev.deckle.ops.Scans;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.special.Chance;
import dev.deckle.special.Draws;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;

/** How a whole is shared among classes along the last axis: what the Dirichlet and the counting families have in common. */
final class Shares {
    static final Parameter TOTAL_COUNT = Parameter.tensor("total_count", Range.COUNT)
            .means("n", "the number of trials")
            .example(10, 1, 100);
    static final Parameter CONCENTRATION = Parameter.tensor("concentration", Range.POSITIVE)
            .withEventRank(1)
            .means("\\alpha", "the pull towards each class, like a count of its outcomes")
            .example("[2.0, 3.0, 5.0]");

    /** Float32 holds every whole number up to here. */
    private static final double EXACT_IN_FLOAT32 = 0x1p24;

    private Shares() {}

    /** The batch shape followed by the classes of {@code perClass}, of which each member needs one at least. */
    static Shape drawShape(Parameters parameters, Parameter perClass) {
        Shape shape = parameters.shapeOf(perClass);
        RowPartition rows = shape.level(shape.rank() - 1);
        for (int row = 0; row < rows.nrows(); row++) {
            if (rows.length(row) == 0) {
                throw VALUE_ERROR.of(
                        "%s needs at least one class, but %s is empty",
                        parameters.family(), Checks.place(perClass.name(), Batches.without(shape, 1), row));
            }
        }
        return Broadcast.shape(Batches.padded(parameters.batchShape(), 1), shape);
    }

    /** The number of trials, lined up with the classes. */
    static Term trials(Parameters parameters) {
        return Batches.padded(parameters.term(TOTAL_COUNT), 1);
    }

    /** The sum over the classes, lined up with them. */
    static Term total(Term perClass) {
        return Batches.padded(Classes.sum(perClass), 1);
    }

    /** For each class the sum of the classes after it. */
    static Term later(Term perClass) {
        return perClass.map(x -> Scans.cumsum(x, -1, true, true));
    }

    /** For each class the sum of all the others. Taking it from the total would cancel where one class has nearly all. */
    static Term others(Term perClass) {
        return perClass.map(x -> Scans.cumsum(x, -1, true, false)).plus(later(perClass));
    }

    /** The variance of one trial's indicator of each class. */
    static Term variance(Term probs) {
        return probs.times(others(probs));
    }

    static Term covariance(Term probs) {
        return Batches.withDiagonal(Batches.outer(probs).negate(), variance(probs));
    }

    /** The log of the number of orders in which the trials can give these counts. */
    static Term logOrders(Term trials, Term counts) {
        return trials.plus(1).lgamma().minus(Classes.sum(counts.plus(1).lgamma()));
    }

    /**
     * The sum of a row of counts; NaN if one is NaN, and -inf unless they are whole and sum to {@code trials}. Counts too
     * large for {@code dtype} to hold exactly, as its own draws may be, need only come within their rounding.
     */
    static double sumOfCounts(double[] counts, int from, int to, double trials, DType dtype) {
        double sum = 0;
        boolean whole = true;
        for (int i = from; i < to; i++) {
            if (Double.isNaN(counts[i])) {
                return NaN;
            }
            sum += counts[i];
            whole &= counts[i] >= 0 && counts[i] == Math.rint(counts[i]);
        }
        double exactUpTo = dtype == FLOAT32 ? EXACT_IN_FLOAT32 : 0x1p53;
        double slack = trials > exactUpTo ? 2 * trials / exactUpTo : 0;
        return whole && Math.abs(sum - trials) <= slack ? sum : NEGATIVE_INFINITY;
    }

    /** Shares out the trials one class at a time, in a time that does not grow with their number. */
    static void drawCounts(
            Draws draws, double trials, double[] weights, double[] later, int from, int to, double[] counts) {
        double left = trials;
        for (int i = from; i < to && left > 0; i++) {
            if (later[i] == 0) {
                counts[i] = left;
            } else if (left == 1) {
                counts[i] = draws.uniform() * (weights[i] + later[i]) < weights[i] ? 1 : 0;
            } else if (weights[i] > 0) {
                double odds = weights[i] / later[i];
                counts[i] = draws.binomial(left, Chance.ofOdds(odds, Math.log(odds)));
            }
            left -= counts[i];
        }
    }

    /** Gamma draws over their sum. Those of a small shape underflow, so they are compared in logs. */
    static void drawProportions(Draws draws, double[] shapes, int from, int to, double[] results) {
        boolean inLogs = false;
        for (int i = from; i < to; i++) {
            inLogs |= shapes[i] < 1;
        }
        double largest = -Double.MAX_VALUE;
        for (int i = from; i < to; i++) {
            results[i] = inLogs ? Math.max(draws.logGamma(shapes[i]), -Double.MAX_VALUE) : draws.gamma(shapes[i]);
            largest = Math.max(largest, results[i]);
        }
        double sum = 0;
        for (int i = from; i < to; i++) {
            results[i] = inLogs ? Math.exp(results[i] - largest) : results[i] / largest;
            sum += results[i];
        }
        for (int i = from; i < to; i++) {
            results[i] /= sum;
        }
    }
}
