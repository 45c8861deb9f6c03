package dev.deckle.interpreter.eval;

import dev.deckle.syntax.Span;

/** An expression that can also be assigned to and deleted. */
abstract class Place extends Node {
    Place(Span span) {
        super(span);
    }

    abstract void assign(Frame frame, Object value);

    abstract void delete(Frame frame);

    /** Assigns what {@code change} makes of the present value, working out the place only once. */
    void update(Frame frame, Arithmetics.Operation change) {
        assign(frame, change.applyTo(frame, eval(frame)));
    }
}
