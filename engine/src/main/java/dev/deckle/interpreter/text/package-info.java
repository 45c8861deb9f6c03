/** Strings as sequences of code points, and values as text: repr, format specs and templates. */
@NullMarked
package dev.deckle.interpreter.text;

import org.jspecify.annotations.NullMarked;
