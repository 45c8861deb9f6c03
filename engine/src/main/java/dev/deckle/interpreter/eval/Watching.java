package dev.deckle.interpreter.eval;

import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.runtime.Evaluation;
import dev.deckle.syntax.Expr;
import dev.deckle.syntax.Span;
import dev.deckle.syntax.Stmt;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rewrites a script's last expression so that each of its operands passes through the {@link Watcher}. */
final class Watching {
    private static final int MAX_CODE = 200;
    private static final int MAX_ITEMS = 8;

    private final Watcher watcher;

    private Watching(Watcher watcher) {
        this.watcher = watcher;
    }

    static List<Stmt> apply(List<Stmt> body) {
        Watcher watcher = Evaluation.current().get(Watcher.SLOT);
        Evaluation.current().set(Watcher.SLOT, null);
        if (watcher == null || body.isEmpty() || !(body.get(body.size() - 1) instanceof Stmt.Expression last)) {
            return body;
        }
        watcher.expression(codeOf(last.value()));
        Expr watched = new Watching(watcher).operation(last.value());
        if (watched == null) {
            return body;
        }
        List<Stmt> rewritten = new ArrayList<>(body);
        rewritten.set(body.size() - 1, new Stmt.Expression(last.span(), watched));
        return rewritten;
    }

    private @Nullable Expr operation(Expr root) {
        if (root instanceof Expr.Binary binary) {
            return new Expr.Binary(root.span(), binary.operator(), operand(binary.left()), operand(binary.right()));
        } else if (root instanceof Expr.Comparison comparison
                && comparison.links().size() == 1) {
            Expr.Link link = comparison.links().get(0);
            return new Expr.Comparison(
                    root.span(),
                    operand(comparison.first()),
                    List.of(new Expr.Link(link.operator(), operand(link.operand()))));
        } else if (root instanceof Expr.Subscript subscript) {
            return new Expr.Subscript(root.span(), operand(subscript.container()), operand(subscript.key()));
        } else if (root instanceof Expr.Call call) {
            Expr callee = call.callee() instanceof Expr.Attribute method
                    ? new Expr.Attribute(method.span(), operand(method.owner()), method.name())
                    : call.callee();
            return new Expr.Call(root.span(), callee, operands(call.arguments()));
        }
        return null;
    }

    private List<Expr> operands(List<Expr> items) {
        return items.stream().map(this::operand).toList();
    }

    private Expr operand(Expr item) {
        if (item instanceof Expr.Keyword keyword) {
            return new Expr.Keyword(item.span(), keyword.name(), operand(keyword.value()));
        } else if (item instanceof Expr.Display list && holdsOperands(list)) {
            return new Expr.Display(item.span(), list.container(), operands(list.items()));
        } else if (item instanceof Expr.Literal
                || item instanceof Expr.Slice
                || item instanceof Expr.Starred
                || item instanceof Expr.Spread) {
            return item;
        }
        return new Expr.Call(
                item.span(), new Expr.Literal(item.span(), new Report(watcher, codeOf(item))), List.of(item));
    }

    /** As in {@code tf.concat([a, b], 0)}, where the operands are the items and not the list. */
    private static boolean holdsOperands(Expr.Display display) {
        return (display.container() == Expr.Container.LIST || display.container() == Expr.Container.TUPLE)
                && display.items().size() <= MAX_ITEMS
                && !display.items().stream()
                        .allMatch(item -> item instanceof Expr.Literal
                                || item instanceof Expr.Unary
                                || item instanceof Expr.Display);
    }

    private static String codeOf(Expr expression) {
        Span span = expression.span();
        return span.end() - span.start() <= MAX_CODE ? span.text() : span.brief();
    }

    private record Report(Watcher watcher, String name) implements PyCallable {
        @Override
        public Object call(Object[] arguments, String[] keywords) {
            watcher.operand(name, arguments[0]);
            return arguments[0];
        }
    }
}
