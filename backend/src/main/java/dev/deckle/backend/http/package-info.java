/** What holds for every request: who may send it, how large it may be, and the form of an error. */
@NullMarked
package dev.deckle.backend.http;

import org.jspecify.annotations.NullMarked;
