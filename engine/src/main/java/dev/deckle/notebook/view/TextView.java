package dev.deckle.notebook.view;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.deckle.interpreter.Py;
import dev.deckle.library.plots.Figure;

/** A value that has no picture, as Python shows it. */
@JsonTypeName("text")
record TextView(String text) implements View {
    private static final int MAX_CHARS = 20_000;

    static TextView of(Object value) {
        return new TextView(Figure.cut(Py.repr(value, MAX_CHARS), MAX_CHARS));
    }
}
