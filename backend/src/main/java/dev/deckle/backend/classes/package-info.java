/** Classes: who teaches and who studies in each, and how a student gets in. */
@NullMarked
package dev.deckle.backend.classes;

import org.jspecify.annotations.NullMarked;
