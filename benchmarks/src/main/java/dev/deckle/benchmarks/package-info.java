/** JMH benchmarks. Each times a cell's code through the interpreter, with no limit on time or memory. */
@NullMarked
package dev.deckle.benchmarks;

import org.jspecify.annotations.NullMarked;
