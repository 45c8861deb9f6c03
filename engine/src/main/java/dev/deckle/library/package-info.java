/** Thin bindings that give the engine's classes their Python names, each with its signature, help and example. */
@NullMarked
package dev.deckle.library;

import org.jspecify.annotations.NullMarked;
