/** The names for linear algebra. */
@NullMarked
package dev.deckle.library.linalg;

import org.jspecify.annotations.NullMarked;
