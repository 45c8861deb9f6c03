/**
 * Runs notebooks so that every output equals that of a fresh run from top to bottom, while only the cells that a change
 * reaches run again.
 *
 * <p>Every pass does go from top to bottom, starting from nothing. What makes it quick is that a cell is a function of
 * its code and of what it reads, so its last run can stand in for a new one when those are the same:
 *
 * <ul>
 *   <li>Names are noted as they are read, even from inside a function that another cell defined. The seed and the data
 *       files are names too.
 *   <li>Whatever a name leads to is copied, one level deep for each object, before the cell can touch it, and compared
 *       afterwards. The differences are undone before the next pass, and done again where the run is reused. This works
 *       by reflection, so a new mutable type obeys the rule without knowing of it.
 * </ul>
 */
@NullMarked
package dev.deckle.notebook.kernel;

import org.jspecify.annotations.NullMarked;
