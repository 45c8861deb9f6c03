package dev.deckle.interpreter.eval;

import dev.deckle.interpreter.text.CodePoints;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A long str in a variable, with what {@code +=} has added to it since it was last read. Joining the parts only when the
 * variable is read, or when they have grown by a quarter, keeps a loop of appends linear. It is never a value.
 */
final class GrowingText {
    /** A shorter str is as quick to copy. */
    private static final int LONG = 256;

    /** What a part costs beside its text, in chars. */
    private static final int LINK = 16;

    /** A String, or another of these. */
    private final Object head;

    private final String part;
    private final long length;
    private final long roomLeft;

    private GrowingText(Object head, String part) {
        GrowingText growing = head instanceof GrowingText earlier ? earlier : null;
        long before = growing == null ? ((String) head).length() : growing.length;
        this.head = head;
        this.part = part;
        this.length = before + part.length();
        this.roomLeft = (growing == null ? before / 4 : growing.roomLeft) - part.length() - LINK;
    }

    /** Whether {@link #append} takes what a variable holds. */
    static boolean suits(@Nullable Object held) {
        return held instanceof GrowingText || (held instanceof String text && text.length() >= LONG);
    }

    /** What a variable is to hold after {@code part} is added to it. */
    static Object append(Object held, String part) {
        CodePoints.reserve(0);
        GrowingText text = new GrowingText(held, part);
        return text.roomLeft < 0 ? value(text) : text;
    }

    /** The value of a variable that holds {@code held}. */
    static Object value(Object held) {
        if (held instanceof GrowingText text) {
            CodePoints.reserve(text.length);
            return text.toString();
        }
        return held;
    }

    @Override
    public String toString() {
        Deque<String> parts = new ArrayDeque<>();
        Object rest = this;
        for (; rest instanceof GrowingText link; rest = link.head) {
            parts.addFirst(link.part);
        }
        parts.addFirst((String) rest);
        return String.join("", parts);
    }
}
