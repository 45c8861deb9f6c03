/** Ops on tensors of byte strings, dense and ragged. */
@NullMarked
package dev.deckle.ops.strings;

import org.jspecify.annotations.NullMarked;
