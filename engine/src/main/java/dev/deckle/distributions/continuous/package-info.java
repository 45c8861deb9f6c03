/** The continuous scalar families, a file each. */
@NullMarked
package dev.deckle.distributions.continuous;

import org.jspecify.annotations.NullMarked;
