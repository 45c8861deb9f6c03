package dev.deckle.syntax;

import org.antlr.v4.runtime.CommonToken;

/** A token, with its place and, for a literal, its value. */
final class Lexeme extends CommonToken {
    private static final long serialVersionUID = 1L;

    private final transient Span span;
    private final transient Object value;

    /** @param value a literal's value; for any other token, its text */
    Lexeme(int type, Span span, Object value) {
        super(type, value instanceof String text ? text : "");
        this.span = span;
        this.value = value;
    }

    Span span() {
        return span;
    }

    Object value() {
        return value;
    }

    /** Whether it is this name, keyword or operator. */
    boolean is(String word) {
        return type != PythonParser.STRING && text.equals(word);
    }
}
