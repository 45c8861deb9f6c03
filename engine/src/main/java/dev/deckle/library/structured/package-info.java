/** The names for structured tensors, specs, nests, variants, datasets and the functions that take functions. */
@NullMarked
package dev.deckle.library.structured;

import org.jspecify.annotations.NullMarked;
