package dev.deckle.interpreter.eval;

import dev.deckle.interpreter.protocol.Operators;
import dev.deckle.interpreter.text.CodePoints;
import dev.deckle.interpreter.text.TextBuilder;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Operator;

/**
 * A long str in a local variable, with what {@code +=} has added to it since it was last read. Joining them only when
 * the variable is read keeps a loop of appends linear. It never leaves its frame.
 */
final class GrowingText {
    /** A shorter str is as quick to copy. */
    private static final int LONG = 256;

    private final String start;
    private final TextBuilder added = new TextBuilder();

    private GrowingText(String start) {
        this.start = start;
    }

    /** Does {@code variable += ...} if the slot holds a long str, and tells whether it did. */
    @SuppressWarnings("ReferenceEquality") // The right operand may have read, captured or assigned the variable.
    static boolean append(Frame frame, int slot, Arithmetics.Operation change) {
        Object held = frame.slots[slot];
        GrowingText text = held instanceof GrowingText growing
                ? growing
                : held instanceof String plain && plain.length() >= LONG ? new GrowingText(plain) : null;
        if (text == null) {
            return false;
        }
        frame.stack.push(text);
        Object right = frame.stack.pop(1, change.right().eval(frame));
        try {
            if (right instanceof String part && frame.slots[slot] == held) {
                text.added.append(part);
                frame.slots[slot] = text;
            } else {
                frame.set(slot, Operators.inPlace(Operator.ADD, text.whole(), right));
            }
        } catch (DeckleException e) {
            throw change.span().blame(e);
        }
        return true;
    }

    String whole() {
        return CodePoints.concat(start, added.toString());
    }
}
