/** The one tensor, dense or ragged: a shape of uniform or partitioned dimensions over a flat buffer. */
@NullMarked
package dev.deckle.tensor;

import org.jspecify.annotations.NullMarked;
