/** Structured tensors: records stored by column. */
@NullMarked
package dev.deckle.structured;

import org.jspecify.annotations.NullMarked;
