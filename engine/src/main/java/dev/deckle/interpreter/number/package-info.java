/** Python's arithmetic on ints of any size and on floats. */
@NullMarked
package dev.deckle.interpreter.number;

import org.jspecify.annotations.NullMarked;
