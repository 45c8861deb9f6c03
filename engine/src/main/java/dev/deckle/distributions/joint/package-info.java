/** Distributions over several tensors at once, and distributions that stand for a tensor. */
@NullMarked
package dev.deckle.distributions.joint;

import org.jspecify.annotations.NullMarked;
