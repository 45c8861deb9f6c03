/** The rules by which an operator, a subscript or an attribute finds the code that answers for a value. */
@NullMarked
package dev.deckle.interpreter.protocol;

import org.jspecify.annotations.NullMarked;
