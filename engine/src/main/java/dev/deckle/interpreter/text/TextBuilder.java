package dev.deckle.interpreter.text;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** A string builder that charges the budget before it grows. */
public final class TextBuilder {
    private final StringBuilder text = new StringBuilder(0);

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
        if (needed > text.capacity()) {
            // The old room is live while it is copied. Charging both keeps within the limit a text that no census can
            // see.
            long grown = Math.max(2L * text.capacity() + 2, needed + 16);
            CodePoints.reserve(text.capacity() + grown);
            text.ensureCapacity((int) grown);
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
