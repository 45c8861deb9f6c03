/** Checks the options, prepares the data folder, and says where the server is or why it cannot start. */
@NullMarked
package dev.deckle.backend.startup;

import org.jspecify.annotations.NullMarked;
