/**
 * What the scalar families share. A family gives a {@link dev.deckle.distributions.scalar.Law}, which is one of its
 * members in plain doubles, and two derivatives as formulas. Broadcasting, ragged shapes, threads, seeds, rounding and
 * every gradient are here.
 */
@NullMarked
package dev.deckle.distributions.scalar;

import org.jspecify.annotations.NullMarked;
