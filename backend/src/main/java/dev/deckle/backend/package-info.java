/** The server, packaged by feature. */
@NullMarked
package dev.deckle.backend;

import org.jspecify.annotations.NullMarked;
