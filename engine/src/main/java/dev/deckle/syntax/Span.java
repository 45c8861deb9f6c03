package dev.deckle.syntax;

import static dev.deckle.runtime.ErrorKind.SYNTAX_ERROR;

import com.google.errorprone.annotations.FormatMethod;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Position;

/** The chars {@code start <= i < end} of a source. Lines and columns are worked out only when an error needs them. */
public record Span(Source source, int start, int end) {
    private static final int BRIEF = 60;

    public Position position() {
        return source.position(start, end);
    }

    public String text() {
        return source.text().substring(start, end);
    }

    /** Its text, cut to what suits a message. */
    public String brief() {
        String head = source.text()
                .substring(start, Math.min(end, start + BRIEF))
                .lines()
                .findFirst()
                .orElse("");
        return head.length() == end - start ? head : head + "...";
    }

    /** Places {@code error} here, unless something inside has placed it already. */
    public DeckleException blame(DeckleException error) {
        return error.position() == null ? error.at(position()) : error;
    }

    @FormatMethod
    public DeckleException syntaxError(String format, Object... arguments) {
        return blame(SYNTAX_ERROR.of(format, arguments));
    }
}
