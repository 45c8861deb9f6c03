/**
 * Linear algebra over the last two dimensions of a tensor, with a batch in the others.
 *
 * <p>All the heavy work is one kernel, the matrix product, which ND4J runs when it is large. The factorisations halve
 * their matrix until little but products is left, so one algorithm serves every size and can be stopped at any time.
 */
@NullMarked
package dev.deckle.ops.linalg;

import org.jspecify.annotations.NullMarked;
