/** Python's own values, where no JDK class will do. Each container charges the budget as it grows. */
@NullMarked
package dev.deckle.interpreter.value;

import org.jspecify.annotations.NullMarked;
