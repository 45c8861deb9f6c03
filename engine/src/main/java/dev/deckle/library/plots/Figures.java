package dev.deckle.library.plots;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;

import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import dev.deckle.runtime.Evaluation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The figures of one evaluation. As in a Jupyter notebook, each cell starts with none. */
public final class Figures {
    private static final Evaluation.Slot<Figures> SLOT = new Evaluation.Slot<>(Figures.class);
    static final int MAX_FIGURES = 20;

    private final List<Figure> all = new ArrayList<>();
    private final BiMap<AxesNames.Axes, Figure> named = HashBiMap.create();
    private final Map<AxesNames.ScaleName, Scale> scales = new HashMap<>();
    private final Map<List<Integer>, AxesNames.Axes> subplots = new HashMap<>();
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
        return all.stream().filter(figure -> !figure.isEmpty()).toList();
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
            figures.open = figures.add(new Figure(new Scale(), new Scale()));
        }
        return figures.open;
    }

    private Figure add(Figure figure) {
        all.removeIf(other -> other.isEmpty() && !named.containsValue(other));
        if (all.size() == MAX_FIGURES) {
            throw LIMIT_EXCEEDED.of("a cell can draw %d figures; put the others in another cell", MAX_FIGURES);
        }
        all.add(figure);
        return figure;
    }

    /** Makes the figure of {@code axes} the open one. In each cell, that starts empty. */
    static void select(AxesNames.Axes axes) {
        Figures figures = current();
        figures.open = figures.named.get(axes);
        if (figures.open == null) {
            Figure figure = figures.add(new Figure(figures.scale(axes.x), figures.scale(axes.y)));
            figure.aspect = axes.aspect;
            figures.named.put(axes, figure);
            figures.open = figure;
        }
    }

    /** Selects the axes at a place in the open figure's grid, which {@code fresh} makes the first time. */
    static AxesNames.Axes select(List<Integer> place, Supplier<AxesNames.Axes> fresh) {
        AxesNames.Axes axes = current().subplots.computeIfAbsent(place, unused -> fresh.get());
        select(axes);
        return axes;
    }

    /** The axes of the open figure, which it gets now if it has had no name. */
    static AxesNames.Axes openAxes() {
        Figure figure = open();
        Figures figures = current();
        return figures.named.inverse().computeIfAbsent(figure, unused -> {
            var axes = new AxesNames.Axes(figure.aspect, new AxesNames.ScaleName(), new AxesNames.ScaleName());
            figures.scales.put(axes.x, figure.x);
            figures.scales.put(axes.y, figure.y);
            return axes;
        });
    }

    private Scale scale(AxesNames.ScaleName name) {
        return scales.computeIfAbsent(name, unused -> new Scale());
    }

    /** Makes a call on the figure of {@code axes}, whichever is open. */
    static Object on(AxesNames.Axes axes, Supplier<Object> call) {
        Figure before = current().open;
        try {
            select(axes);
            return call.get();
        } finally {
            current().open = before;
        }
    }

    /** The next call starts a new figure. */
    static void finish() {
        current().open = null;
        current().subplots.clear();
    }
}
