/** Sparse tensors, as a form to convert to and from. */
@NullMarked
package dev.deckle.ops.sparse;

import org.jspecify.annotations.NullMarked;
