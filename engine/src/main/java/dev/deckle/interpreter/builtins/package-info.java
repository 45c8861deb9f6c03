/** Python's own names: its types and their methods, the built-in functions, {@code math} and {@code functools}. */
@NullMarked
package dev.deckle.interpreter.builtins;

import org.jspecify.annotations.NullMarked;
