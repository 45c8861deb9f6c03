/** The names for string tensors, and for tensors as text. */
@NullMarked
package dev.deckle.library.strings;

import org.jspecify.annotations.NullMarked;
