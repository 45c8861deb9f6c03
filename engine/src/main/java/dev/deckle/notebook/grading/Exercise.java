package dev.deckle.notebook.grading;

import java.util.List;

/**
 * A cell with tests, which a student passes or fails whole.
 *
 * @param id the cell's
 * @param name no other exercise of the lab has it
 * @param answers the ids of the cells in which it is answered
 */
public record Exercise(String id, String name, double points, List<String> answers) {}
