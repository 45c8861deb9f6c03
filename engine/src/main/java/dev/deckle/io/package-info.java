/** Reads data files as dense, ragged and structured tensors. */
@NullMarked
package dev.deckle.io;

import org.jspecify.annotations.NullMarked;
