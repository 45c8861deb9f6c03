package dev.deckle.distributions.bijectors;

import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Term;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import org.jspecify.annotations.Nullable;

/** A bijector that runs another one backwards. */
public abstract class Reversed extends Bijector {
    private final Bijector original;

    Reversed(Parameters parameters, Bijector original) {
        super(parameters);
        this.original = original;
    }

    final Bijector original() {
        return original;
    }

    @Override
    public final Term forward(Term x) {
        return original.inverse(x);
    }

    @Override
    public final Term inverse(Term y) {
        return original.forward(y);
    }

    @Override
    public final Term forwardOrEnd(Term x) {
        return original.inverseOrEnd(x);
    }

    @Override
    public final Term inverseOrEnd(Term y) {
        return original.forwardOrEnd(y);
    }

    @Override
    final Term logSlope(Term x) {
        return forwardLogDet(x, forwardMinEventRank());
    }

    @Override
    public final Term forwardLogDet(Term x, int eventRank) {
        return original.preimage(x, eventRank).logDet();
    }

    @Override
    public final Preimage preimage(Term y, int eventRank) {
        return new Preimage(original.forward(y), original.forwardLogDet(y, eventRank), this);
    }

    @Override
    public final boolean saturates() {
        return isElementwise() && !is(Trait.AFFINE) && !(original instanceof Chain || original instanceof Reversed);
    }

    @Override
    public final Term direction() {
        return original.direction();
    }

    @Override
    public final boolean is(Trait trait) {
        return original.is(trait);
    }

    @Override
    public final int forwardMinEventRank() {
        return original.inverseMinEventRank();
    }

    @Override
    public final int inverseMinEventRank() {
        return original.forwardMinEventRank();
    }

    @Override
    public final Shape forwardEventShape(Shape input) {
        return original.inverseEventShape(input);
    }

    @Override
    public final Shape inverseEventShape(Shape output) {
        return original.forwardEventShape(output);
    }

    @Override
    public final void checkEvent(Shape event) {
        original.checkEvent(forwardEventShape(event));
    }

    @Override
    public final @Nullable DType dtype() {
        return original.dtype();
    }

    @Override
    public final Shape batchShape(int eventRank) {
        return original.batchShape(eventRank + rankChange());
    }
}
