package dev.deckle.syntax;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An expression, or a piece of one such as a keyword argument. */
public sealed interface Expr {
    Span span();

    /** The constants that have no Java class of their own. */
    enum Singleton {
        NONE,
        ELLIPSIS
    }

    /** What a pair of brackets builds. */
    enum Container {
        LIST,
        TUPLE,
        SET,
        DICT,
        GENERATOR
    }

    /** A Long, BigInteger, Double, Boolean, String, Bytes or {@link Singleton}. */
    record Literal(Span span, Object value) implements Expr {}

    record Name(Span span, String id) implements Expr {}

    /** An f-string: literals and fields. */
    record Formatted(Span span, List<Expr> parts) implements Expr {}

    /** <code>{value!conversion:spec}</code>, where the conversion is "r", "s", "a" or empty. */
    record Field(Span span, Expr value, String conversion, Formatted spec) implements Expr {}

    /** A container with its items written out. Those of a dict are pairs and spreads. */
    record Display(Span span, Container container, List<Expr> items) implements Expr {}

    record Comprehension(Span span, Container container, Expr element, List<Clause> clauses) implements Expr {}

    /** {@code for target in iterable if condition ...}, where the target binds {@code names}. */
    record Clause(Expr target, List<Name> names, Expr iterable, List<Expr> conditions) {}

    /** {@code *value}. */
    record Starred(Span span, Expr value) implements Expr {}

    /** {@code **value}. */
    record Spread(Span span, Expr value) implements Expr {}

    /** {@code key: value}. */
    record KeyValue(Span span, Expr key, Expr value) implements Expr {}

    /** {@code name=value} in a call. */
    record Keyword(Span span, String name, Expr value) implements Expr {}

    /** {@code value as target} in a {@code with}. */
    record Manager(Span span, Expr value, @Nullable Expr target) implements Expr {}

    record Unary(Span span, Prefix operator, Expr operand) implements Expr {}

    record Binary(Span span, Operator operator, Expr left, Expr right) implements Expr {}

    /** {@code and} or {@code or}. */
    record Logical(Span span, boolean isAnd, Expr left, Expr right) implements Expr {}

    record Comparison(Span span, Expr first, List<Link> links) implements Expr {}

    /** One operator of a comparison, and the operand after it. */
    record Link(Operator operator, Expr operand) {}

    record Conditional(Span span, Expr condition, Expr then, Expr otherwise) implements Expr {}

    /** {@code target := value}. */
    record Walrus(Span span, Name target, Expr value) implements Expr {}

    record Attribute(Span span, Expr owner, String name) implements Expr {}

    record Subscript(Span span, Expr container, Expr key) implements Expr {}

    record Slice(
            Span span,
            @Nullable Expr lower,
            @Nullable Expr upper,
            @Nullable Expr step) implements Expr {}

    record Call(Span span, Expr callee, List<Expr> arguments) implements Expr {}

    /**
     * A lambda, or what a {@code def} binds.
     *
     * @param defaults by the name of the parameter, in order
     * @param locals the names that it binds for itself, its parameters first
     */
    record Function(
            Span span,
            String name,
            List<Parameter> parameters,
            Map<String, Expr> defaults,
            List<Stmt> body,
            Set<String> locals,
            Set<String> globals,
            List<Name> nonlocals)
            implements Expr {}
}
