/** Scalar special functions and samplers: pure, total on NaN and the infinities, and accurate in the tails. */
@NullMarked
package dev.deckle.special;

import org.jspecify.annotations.NullMarked;
