/** Random tensors. */
@NullMarked
package dev.deckle.ops.random;

import org.jspecify.annotations.NullMarked;
