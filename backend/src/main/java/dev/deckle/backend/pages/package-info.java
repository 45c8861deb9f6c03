/** The HTML pages, and the scripts and styles that they load. */
@NullMarked
package dev.deckle.backend.pages;

import org.jspecify.annotations.NullMarked;
