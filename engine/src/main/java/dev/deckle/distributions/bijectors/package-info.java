/** Invertible transformations, which know how much they stretch space. {@code TransformedDistribution} applies one. */
@NullMarked
package dev.deckle.distributions.bijectors;

import org.jspecify.annotations.NullMarked;
