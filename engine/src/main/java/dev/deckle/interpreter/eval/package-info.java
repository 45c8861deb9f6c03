/** Compiles a syntax tree to a tree of closures, with every name resolved first, and runs it. */
@NullMarked
package dev.deckle.interpreter.eval;

import org.jspecify.annotations.NullMarked;
