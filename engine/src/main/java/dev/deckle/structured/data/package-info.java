/** Datasets: lazy sequences of values that share a spec, through which they are batched and unbatched. */
@NullMarked
package dev.deckle.structured.data;

import org.jspecify.annotations.NullMarked;
