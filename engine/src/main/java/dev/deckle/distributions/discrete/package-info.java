/** The discrete scalar families, a file each. */
@NullMarked
package dev.deckle.distributions.discrete;

import org.jspecify.annotations.NullMarked;
