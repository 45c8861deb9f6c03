/** Every operation on tensors, as static methods. Each serves dense and ragged tensors and carries its gradient. */
@NullMarked
package dev.deckle.ops;

import org.jspecify.annotations.NullMarked;
