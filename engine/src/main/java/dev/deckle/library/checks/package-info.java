/** {@code dk.check}, which says how two values differ. */
@NullMarked
package dev.deckle.library.checks;

import org.jspecify.annotations.NullMarked;
