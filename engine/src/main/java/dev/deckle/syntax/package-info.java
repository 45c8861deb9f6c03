/** Source text to an immutable syntax tree, with errors written for a learner. It evaluates nothing. */
@NullMarked
package dev.deckle.syntax;

import org.jspecify.annotations.NullMarked;
