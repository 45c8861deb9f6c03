/** Python's own names: its types and their methods, the built-in functions, and a few modules. */
@NullMarked
package dev.deckle.interpreter.builtins;

import org.jspecify.annotations.NullMarked;
