/** The names for random tensors. */
@NullMarked
package dev.deckle.library.random;

import org.jspecify.annotations.NullMarked;
