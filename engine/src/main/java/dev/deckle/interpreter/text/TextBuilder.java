package dev.deckle.interpreter.text;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** A string builder that charges the budget before it grows. */
public final class TextBuilder {
    private final StringBuilder text = new StringBuilder();
    private long paidFor;

    @CanIgnoreReturnValue
    public TextBuilder append(String part) {
        return append(part, 0, part.length());
    }

    @CanIgnoreReturnValue
    public TextBuilder append(String part, int from, int to) {
        makeRoom(to - from);
        if (to - from == part.length()) {
            text.append(part);
        } else {
            text.append(part, from, to);
        }
        return this;
    }

    @CanIgnoreReturnValue
    public TextBuilder appendCodePoint(int codePoint) {
        makeRoom(2);
        text.appendCodePoint(codePoint);
        return this;
    }

    private void makeRoom(int more) {
        long needed = (long) text.length() + more;
        if (needed > paidFor) {
            // Charging the whole each time keeps the text within the limit although no census can see it.
            paidFor = needed + (needed >> 2) + 32;
            CodePoints.reserve(paidFor);
        }
    }

    public int length() {
        return text.length();
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
