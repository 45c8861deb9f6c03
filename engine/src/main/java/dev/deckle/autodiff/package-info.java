/** Reverse-mode gradients, to any order. */
@NullMarked
package dev.deckle.autodiff;

import org.jspecify.annotations.NullMarked;
