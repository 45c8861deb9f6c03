package dev.deckle.syntax;

import dev.deckle.syntax.Parameter.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parameters of a def or lambda, checked as they are read. */
final class ParameterList {
    private static final int MAX_PARAMETERS = 1000;

    private final List<Parameter> parameters = new ArrayList<>();
    private final Set<String> names = new LinkedHashSet<>();
    private final Map<String, Expr> defaults = new LinkedHashMap<>();
    /** The kind of a plain name at this point. */
    private Kind next = Kind.ORDINARY;

    private @Nullable Span bareStar;

    /** @param stars "*", "**" or null */
    void add(@Nullable String stars, Expr.Name name, @Nullable Expr fallback) {
        Kind kind = stars == null ? next : stars.equals("*") ? Kind.REST : Kind.KEYWORDS;
        Span span = name.span();
        if (next == Kind.KEYWORDS || (kind == Kind.REST && next != Kind.ORDINARY)) {
            throw span.syntaxError("%s is out of place; the order is (a, b=1, *args, c=2, **kwargs)", name.id());
        } else if (!names.add(name.id())) {
            throw span.syntaxError("duplicate argument '%s' in function definition", name.id());
        } else if (names.size() > MAX_PARAMETERS) {
            throw span.syntaxError("a function may have at most %d parameters; pass a list or a dict", MAX_PARAMETERS);
        } else if (stars != null && fallback != null) {
            throw span.syntaxError("%s%s cannot have a default value", stars, name.id());
        } else if (kind == Kind.ORDINARY && fallback == null && !defaults.isEmpty()) {
            throw span.syntaxError(
                    "non-default argument follows default argument; move %s first, or give it a default", name.id());
        }
        parameters.add(new Parameter(
                name.id(), kind, fallback == null ? null : fallback.span().brief()));
        if (fallback != null) {
            defaults.put(name.id(), fallback);
        }
        next = kind == Kind.REST ? Kind.KEYWORD_ONLY : kind;
        bareStar = kind == Kind.KEYWORD_ONLY ? null : bareStar;
    }

    /** A bare "*" or "/". */
    void mark(String symbol, Span span) {
        boolean slash = symbol.equals("/");
        if (next != Kind.ORDINARY
                || (slash && (parameters.isEmpty() || parameters.get(0).kind() != Kind.ORDINARY))) {
            throw span.syntaxError("'%s' is out of place; the order is (a, /, b, *, c)", symbol);
        } else if (slash) {
            parameters.replaceAll(p -> new Parameter(p.name(), Kind.POSITIONAL_ONLY, p.defaultText()));
        } else {
            next = Kind.KEYWORD_ONLY;
            bareStar = span;
        }
    }

    Set<String> names() {
        return names;
    }

    List<Parameter> parameters() {
        if (bareStar != null) {
            throw bareStar.syntaxError("named arguments must follow a bare *");
        }
        return parameters;
    }

    Map<String, Expr> defaults() {
        return defaults;
    }
}
