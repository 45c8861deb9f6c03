/** The JSON form of values, written and read. */
@NullMarked
package dev.deckle.json;

import org.jspecify.annotations.NullMarked;
