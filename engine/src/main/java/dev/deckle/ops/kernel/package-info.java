/** What ops are made of: elementwise maps, moves along an index map, reductions, and the gate that records them. */
@NullMarked
package dev.deckle.ops.kernel;

import org.jspecify.annotations.NullMarked;
