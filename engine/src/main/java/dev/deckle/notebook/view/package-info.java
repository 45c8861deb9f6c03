/** What the page draws: each value as a small model of its picture, whatever the value's size. */
@NullMarked
package dev.deckle.notebook.view;

import org.jspecify.annotations.NullMarked;
