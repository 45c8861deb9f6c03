package dev.deckle.syntax;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.syntax.Expr.Container;
import dev.deckle.syntax.Expr.Name;
import java.util.ArrayList;
import java.util.List;

/** Checks that an expression can be assigned to or deleted. */
final class Targets {
    private Targets() {}

    /** The names in {@code target}; {@code action} is what the code does with it, such as "assign to". */
    static List<Name> check(Expr target, String action) {
        List<Name> names = new ArrayList<>();
        collect(target, action, names);
        return names;
    }

    /** Refuses all but a name, an item or an attribute. */
    @CanIgnoreReturnValue
    static Expr single(Expr target, String action) {
        if (target instanceof Name || target instanceof Expr.Subscript || target instanceof Expr.Attribute) {
            return target;
        }
        String hint = target instanceof Expr.Starred
                ? "a starred name must be in a list or tuple, as in first, *rest = items"
                : "only a name, an item or an attribute will do"
                        + (action.equals("assign to") ? ", and '==' compares" : "");
        throw target.span()
                .syntaxError("cannot %s %s; %s", action, target.span().brief(), hint);
    }

    private static void collect(Expr target, String action, List<Name> names) {
        if (target instanceof Expr.Display display
                && (display.container() == Container.LIST || display.container() == Container.TUPLE)) {
            int stars = 0;
            for (Expr item : display.items()) {
                if (item instanceof Expr.Starred starred && !action.equals("delete")) {
                    if (++stars > 1) {
                        throw item.span().syntaxError("only one target may have a *");
                    }
                    collect(starred.value(), action, names);
                } else {
                    collect(item, action, names);
                }
            }
        } else if (single(target, action) instanceof Name name) {
            names.add(name);
        }
    }
}
