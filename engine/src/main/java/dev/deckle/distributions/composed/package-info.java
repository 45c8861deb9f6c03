/** Distributions that are made of other distributions. */
@NullMarked
package dev.deckle.distributions.composed;

import org.jspecify.annotations.NullMarked;
