package dev.deckle.notebook.view;

import dev.deckle.autodiff.CustomGradient;
import dev.deckle.interpreter.eval.Watcher;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.ops.kernel.Step;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.List;

/**
 * The operands of a cell's last expression, and the primitives that its op then ran. Nothing is recorded before that
 * expression, and the recording is dropped as soon as it meets a large value or grows long.
 */
final class Trace implements Watcher, Recording.Recorder {
    static final int MAX_ELEMENTS = 10_000;
    private static final int MAX_STEPS = 128;
    private static final int MAX_OPERANDS = 12;

    private final List<Operand> operands = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private String code = "";
    private boolean recording;
    private boolean large;

    record Operand(String code, Object value) {}

    @Override
    public void expression(String text) {
        code = text;
    }

    @Override
    public void operand(String text, Object value) {
        // The op runs after its last operand, so whatever was recorded until now made the operands.
        abandon();
        if (operands.size() < MAX_OPERANDS && (value instanceof TensorLike || value instanceof PySequence)) {
            operands.add(new Operand(text, value));
            large |= value instanceof Tensor tensor && tensor.size() > MAX_ELEMENTS;
        }
        if (!large && !operands.isEmpty() && operands.size() < MAX_OPERANDS) {
            recording = true;
            Recording.start(this);
        }
    }

    @Override
    public void record(Step step) {
        boolean small = step.output().size() <= MAX_ELEMENTS
                && step.inputs().stream().allMatch(input -> input.size() <= MAX_ELEMENTS);
        // Lineage asks gradients which elements were read, and a picture must not run the user's code.
        if (recording && small && !(step.rule() instanceof CustomGradient) && steps.size() < MAX_STEPS) {
            steps.add(step);
        } else {
            abandon();
        }
    }

    private void abandon() {
        stop();
        recording = false;
        steps.clear();
    }

    void stop() {
        if (Recording.recorders().contains(this)) {
            Recording.stop(this);
        }
    }

    /** Whether {@link #steps} are all that the op ran. */
    boolean isWhole() {
        return recording;
    }

    String code() {
        return code;
    }

    List<Operand> operands() {
        return operands;
    }

    List<Step> steps() {
        return steps;
    }
}
