package dev.deckle.notebook.grading;

import java.util.List;

/** How a student did on each exercise that was checked, in the lab's order. All of it is for the student to see. */
public record Grade(List<Mark> marks) {
    /** How a student did on one exercise. */
    public record Mark(Exercise exercise, Feedback feedback) {}
}
