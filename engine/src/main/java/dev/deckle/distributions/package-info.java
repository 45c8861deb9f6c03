/**
 * Probability distributions over dense and ragged tensors.
 *
 * <pre>{@code
 * Distribution heights = Normal.of(Tensor.vector(165.0, 178.0), Tensor.vector(7.0));
 * Tensor logLikelihood = heights.logProb(Tensor.vector(170.0));
 * Tensor draws = heights.sample(Shape.of(1000), 42);
 * }</pre>
 *
 * <p>Each kind of distribution declares a {@link dev.deckle.distributions.Family}, which {@link
 * dev.deckle.distributions.Families} finds. Validation, batch shapes, slicing, the names in a cell, JSON, the manual and the
 * explorer all follow from that declaration. Formulas are written in {@link dev.deckle.distributions.Term}s.
 */
@NullMarked
package dev.deckle.distributions;

import org.jspecify.annotations.NullMarked;
