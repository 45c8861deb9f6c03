/**
 * Turns a notebook with nbgrader's markers into a lab, and grades a student's work on it.
 *
 * <p>A student's cells never share names with the checks. They run in a kernel of their own, just as the student saw
 * them. The teacher's cells and the checks run again apart from them, and take from the student only the names that the
 * model answers make. Whatever goes between the two passes a {@code Border}, and all that comes back from a check is a
 * {@link dev.deckle.notebook.grading.Feedback}, which is made of fixed phrases.
 */
@NullMarked
package dev.deckle.notebook.grading;

import org.jspecify.annotations.NullMarked;
