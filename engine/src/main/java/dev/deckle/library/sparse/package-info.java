/** The names for sparse tensors. */
@NullMarked
package dev.deckle.library.sparse;

import org.jspecify.annotations.NullMarked;
