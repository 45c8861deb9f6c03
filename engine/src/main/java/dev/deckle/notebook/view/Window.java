package dev.deckle.notebook.view;

import com.google.common.primitives.Ints;
import java.util.List;

/**
 * The part of a value that a picture asks to see.
 *
 * @param path leads to one item of a list, tuple or dict, by position
 * @param offsets the first index to show along each axis; those left out are 0
 * @param points places at which a distribution's curves must be known exactly
 */
public record Window(List<Integer> path, List<Integer> offsets, List<Double> points) {
    public static final Window FIRST = new Window(List.of(), List.of(), List.of());

    int offset(int axis) {
        return axis < offsets.size() ? Math.max(offsets.get(axis), 0) : 0;
    }

    /** A summary does not change with the window, so only the first view has one. */
    boolean needsSummary() {
        return offsets.isEmpty();
    }

    static Window at(int... offsets) {
        return new Window(List.of(), Ints.asList(offsets), List.of());
    }
}
