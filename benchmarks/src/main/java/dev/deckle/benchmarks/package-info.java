/** JMH benchmarks. Each times a cell's code as a notebook runs it: through the interpreter, and within a budget. */
@NullMarked
package dev.deckle.benchmarks;

import org.jspecify.annotations.NullMarked;
