package dev.deckle.interpreter.eval;

import static dev.deckle.interpreter.value.Ellipsis.ELLIPSIS;
import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.RECURSION_ERROR;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.runtime.Budget;
import dev.deckle.syntax.Expr;
import dev.deckle.syntax.Span;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the expressions of one function, generator or script into nodes. */
final class Compiler {
    /** Compiling and running both recurse once for each level, as in a sum of this many terms. */
    private static final int MAX_DEPTH = 1000;

    private static final int NODES_PER_POLL = 16;

    /** A call of code that is nested this deep takes about as much of the stack as one more call. */
    private static final int DEPTH_PER_LEVEL = 64;

    private final Globals globals;
    private final Scope scope;
    private final Budget budget = Budget.current();
    private final int outerDepth;
    private int depth;
    private int deepest;
    private long nodes;

    Compiler(Globals globals) {
        this(globals, new Scope(null, Set.of(), Set.of()), 0);
    }

    private Compiler(Globals globals, Scope scope, int depth) {
        this.globals = globals;
        this.scope = scope;
        this.outerDepth = depth;
        this.depth = depth;
        this.deepest = depth;
    }

    /** The compiler for a function inside this one's code. */
    Compiler nested(Set<String> locals, Set<String> declaredGlobal) {
        return new Compiler(globals, new Scope(scope, locals, declaredGlobal), depth);
    }

    Statements statements() {
        return new Statements(this);
    }

    Scope scope() {
        return scope;
    }

    Globals globals() {
        return globals;
    }

    Registry registry() {
        return globals.registry();
    }

    /** How much to poll for running once all that has been compiled, so that a long body is no way around the clock. */
    long work() {
        return 1 + nodes / NODES_PER_POLL;
    }

    void countNode() {
        nodes++;
        budget.poll();
    }

    /** How many levels of the limit on depth a call of all that has been compiled takes. */
    int levels() {
        return 1 + (deepest - outerDepth) / DEPTH_PER_LEVEL;
    }

    /** Goes further into the code's nesting, or with a negative count comes back out. */
    void descend(int count, Span span) {
        depth += count;
        deepest = Math.max(deepest, depth);
        if (depth > MAX_DEPTH) {
            throw span.blame(RECURSION_ERROR.of(
                    "this expression is nested more than %d deep; build the value in steps, or use sum()", MAX_DEPTH));
        }
    }

    Node expression(Expr syntax) {
        countNode();
        descend(1, syntax.span());
        Node node = translate(syntax);
        descend(-1, syntax.span());
        return node;
    }

    Node optional(@Nullable Expr syntax, Span span) {
        return syntax == null ? new Node.Constant(span, NONE) : expression(syntax);
    }

    Node[] expressions(List<Expr> syntax) {
        Node[] compiled = new Node[syntax.size()];
        for (int i = 0; i < compiled.length; i++) {
            compiled[i] = expression(syntax.get(i));
        }
        return compiled;
    }

    Elements elements(List<Expr> syntax) {
        Node[] compiled = new Node[syntax.size()];
        for (int i = 0; i < compiled.length; i++) {
            compiled[i] = syntax.get(i) instanceof Expr.Starred starred
                    ? new Elements.Star(starred.span(), expression(starred.value()))
                    : expression(syntax.get(i));
        }
        return new Elements(compiled);
    }

    static Object valueOf(Expr.Literal literal) {
        Object value = literal.value();
        return value == Expr.Singleton.NONE ? NONE : value == Expr.Singleton.ELLIPSIS ? ELLIPSIS : value;
    }

    private Node translate(Expr syntax) {
        Span span = syntax.span();
        if (syntax instanceof Expr.Name || syntax instanceof Expr.Attribute || syntax instanceof Expr.Subscript) {
            return place(syntax);
        } else if (syntax instanceof Expr.Literal literal) {
            return new Node.Constant(span, valueOf(literal));
        } else if (syntax instanceof Expr.Call call) {
            return new Call(this, call);
        } else if (syntax instanceof Expr.Display display) {
            return Displays.compile(this, display);
        } else if (syntax instanceof Expr.Binary binary) {
            return new Arithmetics.Binary(this, binary);
        } else if (syntax instanceof Expr.Unary unary) {
            return new Arithmetics.Unary(this, unary);
        } else if (syntax instanceof Expr.Comparison comparison) {
            return comparison(comparison);
        } else if (syntax instanceof Expr.Logical logical) {
            return new Conditions.Logical(
                    span, logical.isAnd(), expression(logical.left()), expression(logical.right()));
        } else if (syntax instanceof Expr.Conditional choice) {
            return new Conditions.Choice(
                    span, expression(choice.condition()), expression(choice.then()), expression(choice.otherwise()));
        } else if (syntax instanceof Expr.Slice slice) {
            return slice(slice);
        } else if (syntax instanceof Expr.Comprehension comprehension) {
            return Comprehension.compile(this, comprehension);
        } else if (syntax instanceof Expr.Function function) {
            return PyFunction.compile(this, function);
        } else if (syntax instanceof Expr.Formatted formatted) {
            return Displays.formatted(this, formatted);
        } else if (syntax instanceof Expr.Field field) {
            return Displays.field(this, field);
        } else if (syntax instanceof Expr.Walrus walrus) {
            return walrus(walrus);
        } else if (syntax instanceof Expr.Manager) {
            throw span.syntaxError("'as' belongs in a with, an except or an import; to name a value here, use :=");
        }
        throw span.syntaxError("cannot use * here; it unpacks into a list, a tuple or a call, as in [*items]");
    }

    /** A target that the parser has checked. */
    Place place(Expr syntax) {
        Span span = syntax.span();
        countNode();
        if (syntax instanceof Expr.Name name) {
            int slot = scope.resolve(name.id());
            return slot == Scope.GLOBAL
                    ? new Variables.Global(
                            span,
                            scope.isScript() ? globals.variable(name.id()) : globals.lastingVariable(name.id()),
                            scope.names())
                    : new Variables.Local(span, slot, scope.isCaptured(slot));
        } else if (syntax instanceof Expr.Attribute attribute) {
            return new Parts.Attribute(span, expression(attribute.owner()), attribute.name());
        } else if (syntax instanceof Expr.Subscript subscript) {
            return new Parts.Item(span, expression(subscript.container()), expression(subscript.key()));
        }
        List<Expr> items = ((Expr.Display) syntax).items();
        Place[] targets = new Place[items.size()];
        int star = -1;
        for (int i = 0; i < targets.length; i++) {
            star = items.get(i) instanceof Expr.Starred ? i : star;
            targets[i] = place(items.get(i) instanceof Expr.Starred starred ? starred.value() : items.get(i));
        }
        return new Unpacking(span, targets, star);
    }

    private Node comparison(Expr.Comparison syntax) {
        Conditions.Link chain = null;
        for (Expr.Link link : Lists.reverse(syntax.links())) {
            chain = new Conditions.Link(link.operator(), expression(link.operand()), chain);
        }
        return new Conditions.Comparison(syntax.span(), expression(syntax.first()), requireNonNull(chain));
    }

    private Node slice(Expr.Slice syntax) {
        Span span = syntax.span();
        Elements bounds = new Elements(new Node[] {
            optional(syntax.lower(), span), optional(syntax.upper(), span), optional(syntax.step(), span)
        });
        return Node.of(span, frame -> {
            Object[] parts = bounds.values(frame);
            return new PySlice(parts[0], parts[1], parts[2]);
        });
    }

    private Node walrus(Expr.Walrus syntax) {
        Place target = place(syntax.target());
        Node value = expression(syntax.value());
        return Node.of(syntax.span(), frame -> {
            Object result = value.eval(frame);
            target.assign(frame, result);
            return result;
        });
    }
}
