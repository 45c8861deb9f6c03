/**
 * The names that code can use. Each is declared once on {@link dev.deckle.interpreter.registry.Names}, with its
 * signature, help and body; the resulting {@link dev.deckle.interpreter.registry.Registry} feeds the interpreter, REST,
 * completion and the manual.
 */
@NullMarked
package dev.deckle.interpreter.registry;

import org.jspecify.annotations.NullMarked;
