/** A notebook as a document: its cells, and what can be read off their text. */
@NullMarked
package dev.deckle.notebook;

import org.jspecify.annotations.NullMarked;
