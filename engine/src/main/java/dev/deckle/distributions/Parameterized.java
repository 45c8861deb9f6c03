package dev.deckle.distributions;

/** A value that a {@link Family} made, and can make again from the same parameters. */
public interface Parameterized {
    Parameters parameters();
}
