/** Notebooks as files: Jupyter's format, and plain Python. */
@NullMarked
package dev.deckle.notebook.format;

import org.jspecify.annotations.NullMarked;
