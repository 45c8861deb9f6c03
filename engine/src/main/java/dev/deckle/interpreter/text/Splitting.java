package dev.deckle.interpreter.text;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.runtime.Budget;
import java.util.Collections;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** Cuts a string into a list of pieces. A negative limit on the number of cuts is none. */
public final class Splitting {
    private final String text;
    private final Function<String, Object> wrap;
    private final PyList pieces = new PyList();

    /** @param wrap makes a Python value of each piece */
    public Splitting(String text, Function<String, Object> wrap) {
        this.text = text;
        this.wrap = wrap;
    }

    private void add(int from, int to) {
        pieces.add(wrap.apply(
                to - from == 1 ? CodePoints.character(text.charAt(from)) : CodePoints.substring(text, from, to)));
    }

    public PyList atSeparator(String separator, long limit, boolean fromRight) {
        if (separator.isEmpty()) {
            throw Errors.hinted(VALUE_ERROR, "empty separator", "list(text) gives the characters");
        }
        int from = 0;
        int to = text.length();
        try (Budget.Hold ignored = Budget.current().hold(pieces)) {
            while (pieces.size() != limit) {
                int at = fromRight ? Search.findLast(text, separator, to) : Search.find(text, separator, from);
                if (at < 0) {
                    break;
                } else if (fromRight) {
                    add(at + separator.length(), to);
                    to = at;
                } else {
                    add(from, at);
                    from = at + separator.length();
                }
            }
        }
        add(from, to);
        return inOrder(fromRight);
    }

    public PyList atSpaces(Alphabet alphabet, long limit, boolean fromRight) {
        IntPredicate space = alphabet::isSpace;
        IntPredicate word = space.negate();
        int from = fromRight ? 0 : Alphabet.skip(text, 0, space);
        int to = fromRight ? Alphabet.skipBack(text, text.length(), space) : text.length();
        try (Budget.Hold ignored = Budget.current().hold(pieces)) {
            while (from < to && pieces.size() != limit) {
                if (fromRight) {
                    int start = Alphabet.skipBack(text, to, word);
                    add(start, to);
                    to = Alphabet.skipBack(text, start, space);
                } else {
                    int end = Alphabet.skip(text, from, word);
                    add(from, end);
                    from = Alphabet.skip(text, end, space);
                }
            }
        }
        if (from < to) {
            add(from, to);
        }
        return inOrder(fromRight);
    }

    public PyList atLineEnds(Alphabet alphabet, boolean keepEnds) {
        int from = 0;
        try (Budget.Hold ignored = Budget.current().hold(pieces)) {
            while (from < text.length()) {
                int end = Alphabet.skip(text, from, c -> !alphabet.endsLine(c));
                int next = Math.min(text.length(), end + (text.startsWith("\r\n", end) ? 2 : 1));
                add(from, keepEnds ? next : end);
                from = next;
            }
        }
        return pieces;
    }

    private PyList inOrder(boolean reversed) {
        if (reversed) {
            Collections.reverse(pieces);
        }
        return pieces;
    }
}
