package dev.deckle.interpreter.registry;

/**
 * The result of an operator or a call, not computed yet so that the next one in the same expression can be computed with
 * it. Code never sees one: the interpreter hands it to a {@link Deferral}, or finishes it.
 */
public abstract class Deferred {
    /** Computes the value. Only a limit can make that fail. */
    public abstract Object finish();
}
