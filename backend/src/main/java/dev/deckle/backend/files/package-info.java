/** Uploaded data files: their routes and their store. */
@NullMarked
package dev.deckle.backend.files;

import org.jspecify.annotations.NullMarked;
