/** What an editor asks while someone types: completions, help and the variables. */
@NullMarked
package dev.deckle.notebook.assist;

import org.jspecify.annotations.NullMarked;
