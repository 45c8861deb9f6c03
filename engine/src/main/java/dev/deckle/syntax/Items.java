package dev.deckle.syntax;

import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Expr.Container;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What stands between commas, gathered before it is known whether it makes a list, a dict or a call's arguments. */
final class Items {
    private final List<Expr> items = new ArrayList<>();
    private final List<Expr.Clause> clauses = new ArrayList<>();
    private boolean endsWithComma;

    void add(Expr item) {
        items.add(item);
    }

    void add(Expr.Clause clause) {
        clauses.add(clause);
    }

    void endWithComma() {
        endsWithComma = true;
    }

    Expr tupleOrOnly(Span span, boolean hasComma) {
        return items.size() == 1 && !hasComma ? items.get(0) : new Expr.Display(span, Container.TUPLE, items);
    }

    Expr inParentheses(Span span) {
        Expr built = build(span, clauses.isEmpty() ? Container.TUPLE : Container.GENERATOR);
        boolean groups = clauses.isEmpty() && items.size() == 1 && !endsWithComma;
        if (groups && items.get(0) instanceof Expr.Starred) {
            throw span.syntaxError("cannot use * here; for a tuple, add a comma: (*items,)");
        }
        return groups ? items.get(0) : built;
    }

    Expr inBrackets(Span span) {
        return build(span, Container.LIST);
    }

    Expr inBraces(Span span) {
        return build(span, items.isEmpty() || isEntry(items.get(0)) ? Container.DICT : Container.SET);
    }

    private static boolean isEntry(Expr item) {
        return item instanceof Expr.KeyValue || item instanceof Expr.Spread;
    }

    private Expr build(Span span, Container container) {
        for (Expr item : items) {
            if (item instanceof Expr.Keyword) {
                throw item.span()
                        .syntaxError(
                                "name=value belongs in a call; to compare write '==', and in a dict write 'key': value");
            } else if (container == Container.DICT && !isEntry(item)) {
                throw item.span().syntaxError("expected key: value, as in the rest of this dict");
            } else if (container != Container.DICT && isEntry(item)) {
                throw outsideDict(item);
            } else if (!clauses.isEmpty() && (item instanceof Expr.Starred || item instanceof Expr.Spread)) {
                throw item.span().syntaxError("a comprehension cannot unpack with * or **; add a second 'for'");
            }
        }
        return clauses.isEmpty()
                ? new Expr.Display(span, container, items)
                : new Expr.Comprehension(span, container, items.get(0), clauses);
    }

    private static DeckleException outsideDict(Expr entry) {
        return entry.span()
                .syntaxError(
                        "%s belongs in a dict, where every item is key: value and the brackets are { }",
                        entry.span().brief());
    }

    List<Expr> arguments() {
        if (!clauses.isEmpty()) {
            Span first = items.get(0).span();
            int end = clauses.get(clauses.size() - 1).iterable().span().end();
            return List.of(build(first.source().span(first.start(), end), Container.GENERATOR));
        }
        Set<String> keywords = new HashSet<>();
        boolean afterSpread = false;
        for (Expr item : items) {
            if (item instanceof Expr.KeyValue) {
                throw outsideDict(item);
            } else if (item instanceof Expr.Keyword keyword) {
                if (!keywords.add(keyword.name())) {
                    throw item.span().syntaxError("keyword argument repeated: %s", keyword.name());
                }
            } else if (item instanceof Expr.Spread) {
                afterSpread = true;
            } else if (afterSpread || !(keywords.isEmpty() || item instanceof Expr.Starred)) {
                throw item.span()
                        .syntaxError(
                                "positional argument follows keyword argument; move it before them, or name it too");
            }
        }
        return items;
    }
}
