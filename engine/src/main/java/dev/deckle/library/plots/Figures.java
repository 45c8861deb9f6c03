package dev.deckle.library.plots;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;

import dev.deckle.runtime.Evaluation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The figures of one evaluation. As in a Jupyter notebook, each cell starts with none. */
public final class Figures {
    private static final Evaluation.Slot<Figures> SLOT = new Evaluation.Slot<>(Figures.class);
    private static final int MAX_FIGURES = 20;

    private final List<Figure> all = new ArrayList<>();
    private @Nullable Figure open;
    private @Nullable Object lastResult;

    private Figures() {}

    public static Figures current() {
        Figures figures = Evaluation.current().get(SLOT);
        if (figures == null) {
            figures = new Figures();
            Evaluation.current().set(SLOT, figures);
        }
        return figures;
    }

    /** Those that have something on them. */
    public List<Figure> drawn() {
        return all.stream().filter(figure -> !figure.series.isEmpty()).toList();
    }

    /** Whether {@code value} is only what a drawing call returned, and so needs no picture of its own. */
    @SuppressWarnings("ReferenceEquality") // An equal value that the user made is the user's.
    public boolean isResult(Object value) {
        return value == lastResult;
    }

    Object result(Object value) {
        lastResult = value;
        return value;
    }

    /** The figure on which calls draw. */
    static Figure open() {
        Figures figures = current();
        if (figures.open == null) {
            figures.all.removeIf(figure -> figure.series.isEmpty());
            if (figures.all.size() == MAX_FIGURES) {
                throw LIMIT_EXCEEDED.of("a cell can draw %d figures; put the others in another cell", MAX_FIGURES);
            }
            figures.open = new Figure();
            figures.all.add(figures.open);
        }
        return figures.open;
    }

    /** The next call starts a new figure. */
    static void finish() {
        current().open = null;
    }
}
