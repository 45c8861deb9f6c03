/** Runs users' code and single ops within the server's limits. */
@NullMarked
package dev.deckle.backend.compute;

import org.jspecify.annotations.NullMarked;
