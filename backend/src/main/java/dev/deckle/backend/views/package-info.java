/** Serves the pictures: windows onto large values, and what the builder and the page of distributions ask. */
@NullMarked
package dev.deckle.backend.views;

import org.jspecify.annotations.NullMarked;
