/**
 * Labs: publishing them, each student's copy, checks, submissions and the teacher's board. A student's notebook never
 * holds a solution or a hidden test, so no route of the notebooks feature can leak one; only this package reads them.
 */
@NullMarked
package dev.deckle.backend.labs;

import org.jspecify.annotations.NullMarked;
