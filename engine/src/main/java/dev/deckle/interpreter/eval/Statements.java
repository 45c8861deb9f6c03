package dev.deckle.interpreter.eval;

import com.google.common.collect.Lists;
import dev.deckle.interpreter.Py;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Expr;
import dev.deckle.syntax.Operator;
import dev.deckle.syntax.Span;
import dev.deckle.syntax.Stmt;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the statements of one function or script into steps. */
final class Statements {
    private final Compiler compiler;
    private int loopDepth;

    Statements(Compiler compiler) {
        this.compiler = compiler;
    }

    /** The steps of a cell, of which the last gives its value if it is an expression. */
    Step[] script(List<Stmt> body) {
        Step[] steps = new Step[body.size()];
        for (int i = 0; i < steps.length; i++) {
            steps[i] = i == steps.length - 1 && body.get(i) instanceof Stmt.Expression last
                    ? new Steps.Evaluate(last.span(), compiler.expression(last.value()), true)
                    : statement(body.get(i));
        }
        return steps;
    }

    Step block(List<Stmt> body) {
        Step[] steps = new Step[body.size()];
        compiler.descend(1, body.get(0).span());
        for (int i = 0; i < steps.length; i++) {
            steps[i] = statement(body.get(i));
        }
        compiler.descend(-1, body.get(0).span());
        return steps.length == 1 ? steps[0] : new Steps.Block(steps[0].span, steps);
    }

    private @Nullable Step optional(List<Stmt> body) {
        return body.isEmpty() ? null : block(body);
    }

    private Step statement(Stmt syntax) {
        Span span = syntax.span();
        compiler.countNode();
        if (syntax instanceof Stmt.Expression expression) {
            return new Steps.Evaluate(span, compiler.expression(expression.value()), false);
        } else if (syntax instanceof Stmt.Assign assign) {
            return assignment(assign);
        } else if (syntax instanceof Stmt.Update update) {
            return new Steps.Update(
                    compiler.place(update.target()),
                    new Arithmetics.Operation(compiler, span, update.operator(), update.value(), true));
        } else if (syntax instanceof Stmt.If choice) {
            return choice(choice);
        } else if (syntax instanceof Stmt.For loop) {
            return new Loops.For(
                    span,
                    compiler.place(loop.target()),
                    compiler.expression(loop.iterable()),
                    loopBody(compiler.work(), loop.body(), loop.otherwise()));
        } else if (syntax instanceof Stmt.While loop) {
            long before = compiler.work();
            return new Loops.While(
                    span, compiler.expression(loop.condition()), loopBody(before, loop.body(), loop.otherwise()));
        } else if (syntax instanceof Stmt.Define define) {
            return definition(define);
        } else if (syntax instanceof Stmt.Import imports) {
            return Imports.compile(compiler, imports);
        } else if (syntax instanceof Stmt.With with) {
            return with(with);
        } else if (syntax instanceof Stmt.Try attempt) {
            return attempt(attempt);
        } else if (syntax instanceof Stmt.Raise raise) {
            return Raising.raise(compiler, raise);
        } else if (syntax instanceof Stmt.Assert check) {
            return Raising.assertion(compiler, check);
        } else if (syntax instanceof Stmt.Delete delete) {
            return Step.of(span, compiler.place(delete.target())::delete);
        } else if (syntax instanceof Stmt.Skipped) {
            return Step.of(
                    span,
                    frame -> Py.notice("Line " + span.position().line() + " was skipped (" + span.brief()
                            + "): Deckle runs no shell commands or magics."));
        }
        return jump(syntax);
    }

    private Step assignment(Stmt.Assign syntax) {
        Place[] targets = new Place[syntax.targets().size()];
        Arrays.setAll(targets, i -> compiler.place(syntax.targets().get(i)));
        // As an update, s = s + part adds to a long str without copying it.
        if (syntax.targets().size() == 1
                && syntax.targets().get(0) instanceof Expr.Name target
                && syntax.value() instanceof Expr.Binary sum
                && sum.operator() == Operator.ADD
                && sum.left() instanceof Expr.Name first
                && first.id().equals(target.id())) {
            return new Steps.Update(
                    compiler.place(first),
                    new Arithmetics.Operation(compiler, sum.span(), Operator.ADD, sum.right(), false));
        }
        return new Steps.Assign(syntax.span(), targets, compiler.expression(syntax.value()));
    }

    private Step jump(Stmt syntax) {
        Span span = syntax.span();
        if (syntax instanceof Stmt.Pass) {
            return new Steps.Go(span, null);
        } else if (syntax instanceof Stmt.Return exit) {
            if (compiler.scope().isScript()) {
                throw span.syntaxError("'return' outside function; a cell shows the value of its last line");
            }
            return new Steps.Evaluate(span, compiler.optional(exit.value(), span), true);
        } else if (loopDepth == 0) {
            throw span.syntaxError("'%s' outside loop; it belongs in the block of a for or a while", span.text());
        }
        return new Steps.Go(span, syntax instanceof Stmt.Break ? Step.Jump.BREAK : Step.Jump.CONTINUE);
    }

    private Step choice(Stmt.If syntax) {
        Node[] conditions = new Node[syntax.branches().size()];
        Step[] blocks = new Step[conditions.length];
        for (int i = 0; i < conditions.length; i++) {
            conditions[i] = compiler.expression(syntax.branches().get(i).condition());
            blocks[i] = block(syntax.branches().get(i).body());
        }
        return new Steps.If(syntax.span(), conditions, blocks, optional(syntax.otherwise()));
    }

    private Loops.Body loopBody(long workBefore, List<Stmt> body, List<Stmt> otherwise) {
        loopDepth++;
        Step block = block(body);
        loopDepth--;
        return new Loops.Body(block, compiler.work() - workBefore + 1, optional(otherwise));
    }

    private Step definition(Stmt.Define syntax) {
        Node[] decorators = compiler.expressions(syntax.decorators());
        Elements evaluated = new Elements(decorators);
        Node function = compiler.expression(syntax.function());
        Place target = compiler.place(syntax.target());
        return Step.of(syntax.span(), frame -> {
            Object[] wrappers = frame.stack.push(evaluated.values(frame));
            Object value = function.eval(frame);
            for (int i = wrappers.length - 1; i >= 0; i--) {
                try {
                    value = Py.call(wrappers[i], value);
                } catch (DeckleException e) {
                    throw decorators[i].span.blame(e);
                }
            }
            target.assign(frame, frame.stack.pop(1, value));
        });
    }

    private Step with(Stmt.With syntax) {
        compiler.descend(syntax.managers().size(), syntax.span());
        Step step = block(syntax.body());
        for (Expr.Manager manager : Lists.reverse(syntax.managers())) {
            Expr target = manager.target();
            step = new With(compiler.expression(manager.value()), target == null ? null : compiler.place(target), step);
        }
        compiler.descend(-syntax.managers().size(), syntax.span());
        return step;
    }

    private Step attempt(Stmt.Try syntax) {
        Step body = block(syntax.body());
        List<Try.Handler> handlers = new ArrayList<>();
        for (Stmt.Handler handler : syntax.handlers()) {
            Expr type = handler.type();
            Expr target = handler.target();
            if (type == null && handlers.size() < syntax.handlers().size() - 1) {
                throw handler.span().syntaxError("default 'except:' must be last, as it handles every error");
            }
            handlers.add(new Try.Handler(
                    type == null ? null : compiler.expression(type),
                    target == null ? null : compiler.place(target),
                    block(handler.body())));
        }
        return new Try(syntax.span(), body, handlers, optional(syntax.otherwise()), optional(syntax.cleanup()));
    }
}
