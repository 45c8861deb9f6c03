/** Read-only links to notebooks. */
@NullMarked
package dev.deckle.backend.sharing;

import org.jspecify.annotations.NullMarked;
