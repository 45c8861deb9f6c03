/** Notebooks: their store, their kernels and their routes, which docs/notebook-api.md describes. */
@NullMarked
package dev.deckle.backend.notebooks;

import org.jspecify.annotations.NullMarked;
