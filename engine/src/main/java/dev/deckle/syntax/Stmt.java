package dev.deckle.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. A block that is left out, such as an {@code else}, is empty. */
public sealed interface Stmt {
    Span span();

    record Expression(Span span, Expr value) implements Stmt {}

    record Assign(Span span, List<Expr> targets, Expr value) implements Stmt {}

    /** {@code target op= value}. */
    record Update(Span span, Expr target, Operator operator, Expr value) implements Stmt {}

    record Delete(Span span, Expr target) implements Stmt {}

    record Pass(Span span) implements Stmt {}

    /** A {@code !shell} or {@code %magic} line. */
    record Skipped(Span span) implements Stmt {}

    record Break(Span span) implements Stmt {}

    record Continue(Span span) implements Stmt {}

    record Return(Span span, @Nullable Expr value) implements Stmt {}

    record Raise(
            Span span, @Nullable Expr exception, @Nullable Expr cause) implements Stmt {}

    record Assert(Span span, Expr condition, @Nullable Expr message) implements Stmt {}

    /** {@code import aliases} or {@code from module import aliases}, where no aliases means {@code *}. */
    record Import(Span span, @Nullable String module, List<Alias> aliases) implements Stmt {}

    /** {@code path as target}. Without {@code as}, the target is the path's first part. */
    record Alias(String path, Expr.Name target, boolean isRenamed) {}

    record If(Span span, List<Branch> branches, List<Stmt> otherwise) implements Stmt {}

    /** An {@code if} or {@code elif} with its block. */
    record Branch(Expr condition, List<Stmt> body) {}

    record While(Span span, Expr condition, List<Stmt> body, List<Stmt> otherwise) implements Stmt {}

    record For(Span span, Expr target, Expr iterable, List<Stmt> body, List<Stmt> otherwise) implements Stmt {}

    record With(Span span, List<Expr.Manager> managers, List<Stmt> body) implements Stmt {}

    record Try(Span span, List<Stmt> body, List<Handler> handlers, List<Stmt> otherwise, List<Stmt> cleanup)
            implements Stmt {}

    /** {@code except type as target}. */
    record Handler(Span span, @Nullable Expr type, @Nullable Expr target, List<Stmt> body) {}

    record Define(Span span, Expr.Name target, List<Expr> decorators, Expr.Function function) implements Stmt {}
}
