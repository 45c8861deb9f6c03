package dev.deckle.distributions;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.special.Tail;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Arrays;

/** A distribution whose shapes do not follow from its tensors alone: one over vectors, or one made of others. */
public abstract class EventDistribution extends Distribution {
    private final Shape drawShape;
    private final Shape batchShape;
    private final Shape eventShape;

    /** The last {@code eventRank} dimensions of {@code drawShape} are the event's. */
    protected EventDistribution(Parameters parameters, Shape drawShape, int eventRank) {
        super(parameters);
        int batchRank = drawShape.rank() - eventRank;
        this.drawShape = drawShape;
        batchShape = drawShape.prefix(batchRank);
        eventShape = Shape.of(Arrays.copyOfRange(drawShape.boundingDims(), batchRank, drawShape.rank()));
    }

    @Override
    public final Shape drawShape() {
        return drawShape;
    }

    @Override
    public final Shape batchShape() {
        return batchShape;
    }

    @Override
    public final Shape eventShape() {
        return eventShape;
    }

    /** The shape to which a vector-valued {@code x} and the draws broadcast, in which an event keeps its length. */
    protected final Shape shapeWith(Tensor x) {
        Shape shape = Broadcast.shape(x.shape(), drawShape);
        if (drawShape.dim(drawShape.rank() - 1) == 1 && shape.dim(shape.rank() - 1) != 1) {
            throw VALUE_ERROR.of(
                    "%s has batch shape %s and event shape [1], but the value's shape is %s, whose last dimension is"
                            + " its event shape",
                    family(), bracketed(batchShape), bracketed(x.shape()));
        }
        return shape;
    }

    /** A statistic with a value for each element of a draw. */
    protected final Tensor perElement(Term statistic) {
        return Reshaping.identity(expand(statistic.as(floatDType()), drawShape));
    }

    /** A statistic with a value for each member of the batch. */
    protected final Tensor perMember(Term statistic) {
        return expand(statistic.as(floatDType()), batchShape);
    }

    /** A statistic with a matrix for each member of the batch. */
    protected final Tensor perPair(Term statistic) {
        Tensor matrices = statistic.as(floatDType());
        return expand(matrices, Broadcast.shape(matrices.shape(), Batches.padded(batchShape, 2)));
    }

    /** Refuses a KL divergence from a distribution over other values. */
    protected final void requireSameEvents(Distribution other) {
        boolean same = declaredEventShape().isCompatibleWith(other.declaredEventShape());
        for (int inner = 0; same && inner < eventShape.rank(); inner++) {
            same = !Classes.differInCount(Batches.without(drawShape, inner), Batches.without(other.drawShape(), inner));
        }
        if (!same) {
            throw VALUE_ERROR.of(
                    "one distribution has the event shape %s and the other %s; they need the same",
                    bracketed(eventShape), bracketed(other.eventShape()));
        }
    }

    // A whole asks its parts directly, so that what it has worked out in float64 is not rounded on the way in.

    protected static Tensor acceptedBy(Distribution part, TensorLike value) {
        return part.accept(value);
    }

    protected static Tensor logProbOf(Distribution part, Tensor x) {
        return part.computeLogProb(x);
    }

    protected static Term tailOf(Distribution part, Tensor x, Tail tail) {
        return Term.of(part.computeTail(x, tail));
    }

    protected static Term quantileOf(Distribution part, Tensor probability) {
        return Term.of(part.computeQuantile(probability));
    }
}
