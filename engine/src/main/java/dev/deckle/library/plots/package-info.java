/** The {@code plt} calls. They only describe figures; the page draws them. */
@NullMarked
package dev.deckle.library.plots;

import org.jspecify.annotations.NullMarked;
