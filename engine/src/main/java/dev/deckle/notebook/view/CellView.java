package dev.deckle.notebook.view;

import dev.deckle.interpreter.eval.Watcher;
import dev.deckle.interpreter.value.None;
import dev.deckle.library.plots.Figures;
import dev.deckle.ops.kernel.BroadcastMismatch;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The picture under one cell. All of its methods are called in the evaluation that runs the cell. */
public final class CellView {
    private static final int MAX_CODE = 80;

    private final Trace trace = new Trace();
    private Object subject = None.NONE;

    private CellView() {}

    /** Call this just before the cell's code runs. */
    public static CellView begin() {
        CellView view = new CellView();
        Evaluation.current().set(Watcher.SLOT, view.trace);
        return view;
    }

    /** The view of the cell's figures and its value, or null when there is nothing to show. */
    public @Nullable String json(Object value) {
        trace.stop();
        subject = value;
        boolean silent = value == None.NONE || Figures.current().isResult(value);
        return afterFigures(silent ? null : Recording.unrecorded(() -> traced(value)));
    }

    /** The view of what a failed cell left: its figures so far, and operands that did not broadcast. */
    public @Nullable String json(DeckleException failure) {
        trace.stop();
        return afterFigures(failure instanceof BroadcastMismatch mismatch ? MismatchView.of(mismatch, trace) : null);
    }

    private @Nullable String afterFigures(@Nullable View last) {
        List<View> views = new ArrayList<>(PlotView.of(Figures.current().drawn()));
        if (last != null) {
            views.add(last);
        }
        if (views.size() < 2) {
            return views.isEmpty() ? null : withCode(views.get(0));
        }
        return withCode(new GroupView(
                views.stream().map(view -> new GroupView.Part("", null, view)).toList(), 0));
    }

    /** What {@link Views#json(Object, Window)} takes to give further windows. */
    public Object subject() {
        return subject;
    }

    /** The page puts subscripts on the cell's last expression, where that is short enough to read. */
    private String withCode(View view) {
        String code = trace.code();
        String json = ViewJson.of(view);
        boolean readable = code.length() <= MAX_CODE && code.lines().count() == 1 && !code.endsWith("...");
        return readable ? ViewJson.with(json, "code", code) : json;
    }

    private View traced(Object value) {
        View view = Views.of(value, Window.FIRST);
        return view instanceof TensorView picture && value instanceof Tensor result
                ? picture.from(Origin.of(trace, result, picture.tensor()))
                : view;
    }
}
