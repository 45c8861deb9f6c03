/** What every evaluation runs inside: its budget, its random state, its share of the cores, and its errors. */
@NullMarked
package dev.deckle.runtime;

import org.jspecify.annotations.NullMarked;
