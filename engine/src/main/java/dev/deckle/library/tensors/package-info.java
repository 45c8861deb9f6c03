/** The Python names of dense and ragged tensors, and the conversion of Python values to them. */
@NullMarked
package dev.deckle.library.tensors;

import org.jspecify.annotations.NullMarked;
