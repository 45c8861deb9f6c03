package dev.deckle.syntax;

import dev.deckle.runtime.Position;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The text of one cell or request, under the name that positions give it. */
public final class Source {
    private final String name;
    private final String text;
    private int @Nullable [] lineStarts;

    public Source(String name, String text) {
        this.name = name;
        this.text = text.indexOf('\r') < 0 ? text : text.replace("\r\n", "\n").replace('\r', '\n');
    }

    /** The text, with every line ending as {@code \n}. */
    String text() {
        return text;
    }

    public Span span(int start, int end) {
        return new Span(this, Math.min(start, text.length()), Math.min(end, text.length()));
    }

    Position position(int start, int end) {
        if (lineStarts == null) {
            lineStarts = IntStream.rangeClosed(0, text.length())
                    .filter(offset -> offset == 0 || text.charAt(offset - 1) == '\n')
                    .toArray();
        }
        int first = lineOf(lineStarts, start);
        int last = lineOf(lineStarts, end);
        return new Position(
                name,
                first + 1,
                text.codePointCount(lineStarts[first], start) + 1,
                last + 1,
                text.codePointCount(lineStarts[last], end) + 1);
    }

    private static int lineOf(int[] starts, int offset) {
        int found = Arrays.binarySearch(starts, offset);
        return found >= 0 ? found : -found - 2;
    }
}
