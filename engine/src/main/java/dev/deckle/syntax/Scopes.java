package dev.deckle.syntax;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.syntax.Expr.Name;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Notes the names that each function binds while it is read: a name bound anywhere in a body is local to all of it. */
final class Scopes {
    private record Bindings(Set<String> locals, Set<String> globals, Map<String, Name> nonlocals) {}

    private final Deque<Bindings> open = new ArrayDeque<>();

    private final Set<String> globals = new LinkedHashSet<>();

    Set<String> globals() {
        return globals;
    }

    void open(ParameterList parameters) {
        open.push(new Bindings(new LinkedHashSet<>(parameters.names()), new HashSet<>(), new LinkedHashMap<>()));
    }

    Expr.Function close(Span span, String name, ParameterList parameters, List<Stmt> body) {
        Bindings bindings = open.pop();
        return new Expr.Function(
                span,
                name,
                parameters.parameters(),
                parameters.defaults(),
                body,
                bindings.locals(),
                bindings.globals(),
                List.copyOf(bindings.nonlocals().values()));
    }

    @CanIgnoreReturnValue
    <E extends Expr> E bound(E target) {
        note(Targets.check(target, "assign to"));
        return target;
    }

    Expr deleted(Expr target) {
        note(Targets.check(target, "delete"));
        return target;
    }

    private void note(List<Name> names) {
        Bindings bindings = open.peek();
        for (Name name : names) {
            if (bindings == null || bindings.globals().contains(name.id())) {
                globals.add(name.id());
            } else if (!bindings.nonlocals().containsKey(name.id())) {
                bindings.locals().add(name.id());
            }
        }
    }

    /** A {@code global} or {@code nonlocal} declaration. */
    void declare(Name name, boolean global) {
        Bindings bindings = open.peek();
        String id = name.id();
        if (bindings == null) {
            if (!global) {
                throw name.span().syntaxError("nonlocal belongs in a function that is inside another");
            }
        } else if (bindings.locals().contains(id)) {
            throw name.span()
                    .syntaxError(
                            "'%s' is a parameter, or is assigned before it is declared %s; declare it first",
                            id, global ? "global" : "nonlocal");
        } else if (global
                ? bindings.nonlocals().containsKey(id)
                : bindings.globals().contains(id)) {
            throw name.span().syntaxError("name '%s' is nonlocal and global", id);
        } else if (global) {
            bindings.globals().add(id);
        } else {
            bindings.nonlocals().put(id, name);
        }
    }
}
