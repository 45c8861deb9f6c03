package dev.deckle.distributions;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Sorting;
import dev.deckle.ops.kernel.Grouping;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.Map;

/** Values to fit a family to. Those that differ only along the sample axes are draws from one member of the batch. */
public final class Observations {
    /** A family's maximum likelihood estimate. */
    public interface Estimator {
        Map<Parameter, Term> estimate(Observations observed);
    }

    private final Tensor given;
    private final boolean lastIsSampled;
    private final Term values;
    private final Axes axes;
    private final Grouping grouping;

    Observations(Tensor values, boolean keepAxes, int... sampleAxes) {
        given = values;
        this.values = Term.of(values);
        int[] sampled = Arrays.stream(sampleAxes)
                .map(axis -> axis < 0 && axis >= -values.rank() ? axis + values.rank() : axis)
                .toArray();
        lastIsSampled = values.rank() == 0 || Ints.contains(sampled, values.rank() - 1);
        Axes fromFront = Axes.of(sampled);
        axes = keepAxes ? fromFront.keepDims() : fromFront;
        grouping = axes.group(values.shape());
        int empty = Checks.firstTrue(Logic.equal(counts(), Tensor.scalar(DType.INT32, 0L)));
        within(Range.REAL);
        if (empty >= 0) {
            throw INVALID_ARGUMENT.of(
                    "%s has no values to fit; leave out what is empty",
                    Checks.place("the batch", grouping.groups(), empty));
        }
    }

    private Tensor counts() {
        return Reductions.sum(Creation.ones(grouping.members(), DType.INT32), axes);
    }

    /** Requires that the family can give every value. */
    @CanIgnoreReturnValue
    public Observations within(Range range) {
        double[] all = values.tensor().buffer().doubles();
        for (int i = 0; i < all.length; i++) {
            if (!range.contains(all[i])) {
                throw INVALID_ARGUMENT.of(
                        "each value must be %s, but %s", range.text(), Checks.quote("value", given, i));
            }
        }
        return this;
    }

    /** Requires that the last axis is left for the elements of a draw. */
    public Observations ofVectors() {
        if (lastIsSampled) {
            throw INVALID_ARGUMENT.of(
                    "the value's shape is %s, but its last axis must hold one draw, and not be a sample axis",
                    given.shape());
        }
        return this;
    }

    public Term values() {
        return values;
    }

    public Term mean() {
        return mean(values);
    }

    /** Each member's mean of a function of the values, which may add dimensions after theirs. */
    public Term mean(Term each) {
        return each.map(x -> Reductions.mean(x, axes));
    }

    /** How far each value is from its member's {@code centre}. */
    public Term offsets(Term each, Term centre) {
        return each.minus(beside(centre));
    }

    /** A statistic of each member, repeated for each of its values. */
    public Term beside(Term statistic) {
        return statistic.map(x -> Moves.take(x, grouping.map(), grouping.members()));
    }

    /** The standard deviation of a function of the values, with no correction for bias. */
    public Term spread(Term each) {
        return mean(offsets(each, mean(each)).square()).sqrt();
    }

    /** The covariance of vectors along the last axis. */
    public Term covariance() {
        return mean(Batches.outer(offsets(values, mean())));
    }

    public Term min() {
        return values.map(x -> Reductions.min(x, axes));
    }

    public Term max() {
        return values.map(x -> Reductions.max(x, axes));
    }

    /** Each member's share of every whole number up to the largest of all, along a new last axis. */
    public Term frequencies() {
        int classes = Sizes.checked(
                (long) Arrays.stream(values.tensor().buffer().doubles()).max().orElse(0) + 1);
        Shape shape = grouping.groups().append(classes);
        Buffer tally = Buffer.allocate(DType.FLOAT64, shape.size());
        int[] members = grouping.map().targets();
        for (int i = 0; i < members.length; i++) {
            tally.doubles()[members[i] * classes + (int) given.buffer().getLong(i)]++;
        }
        return new Term(Tensor.of(shape, tally)).over(Batches.padded(Term.of(counts()), 1));
    }

    public Term median() {
        int[] members = grouping.map().targets();
        int[] counts = counts().buffer().ints();
        int[] seen = Sizes.newInts(counts.length);
        int[] lower = Sizes.newInts(counts.length);
        int[] upper = Sizes.newInts(counts.length);
        Buffer order = Sorting.argsort(Moves.reshape(values.tensor(), Shape.of(members.length)), 0, false)
                .buffer();
        for (int i = 0; i < members.length; i++) {
            int at = (int) order.getLong(i);
            int member = members[at];
            int rank = seen[member]++;
            lower[member] = rank == (counts[member] - 1) / 2 ? at : lower[member];
            upper[member] = rank == counts[member] / 2 ? at : upper[member];
        }
        return pick(lower).plus(pick(upper)).times(0.5);
    }

    private Term pick(int[] places) {
        return values.map(x -> Moves.take(x, IndexMap.of(places), grouping.groups()));
    }
}
