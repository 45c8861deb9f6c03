/** Families whose draws are vectors. The vectors of one batch may differ in length. */
@NullMarked
package dev.deckle.distributions.vector;

import org.jspecify.annotations.NullMarked;
