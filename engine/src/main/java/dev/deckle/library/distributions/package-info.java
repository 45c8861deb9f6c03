/** The names of distributions in a cell, made from each family's declaration. */
@NullMarked
package dev.deckle.library.distributions;

import org.jspecify.annotations.NullMarked;
