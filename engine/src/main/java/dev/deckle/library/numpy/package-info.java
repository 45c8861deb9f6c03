/** The everyday part of NumPy: its names, dtypes and manners over the same ops that serve tensors. */
@NullMarked
package dev.deckle.library.numpy;

import org.jspecify.annotations.NullMarked;
