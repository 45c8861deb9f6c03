/** The names that load and group data. */
@NullMarked
package dev.deckle.library.data;

import org.jspecify.annotations.NullMarked;
