package dev.deckle.interpreter.eval;

import dev.deckle.runtime.Evaluation;

/** Is told of a script's last expression and of the values of its operands, so that they can be drawn beside it. */
public interface Watcher {
    /** Set this before the script runs. The script takes it out, so no script inside it is watched. */
    Evaluation.Slot<Watcher> SLOT = new Evaluation.Slot<>(Watcher.class);

    /** The script ends in this expression. Long code is cut short, and then ends in "...". */
    void expression(String code);

    /** It is a call, subscript or operation, and one of its operands has been evaluated. The operation itself runs after the last. */
    void operand(String code, Object value);
}
