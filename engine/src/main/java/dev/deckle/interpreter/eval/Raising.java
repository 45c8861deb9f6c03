package dev.deckle.interpreter.eval;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.ASSERTION_ERROR;
import static dev.deckle.runtime.ErrorKind.RUNTIME_ERROR;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.PyType;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyException;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Stmt;

/** {@code raise} and {@code assert}. */
final class Raising {
    private Raising() {}

    static boolean isExceptionType(Object value) {
        return value instanceof PyType type && type.javaClass() == PyException.class;
    }

    static Step raise(Compiler compiler, Stmt.Raise syntax) {
        if (syntax.exception() == null) {
            return Step.of(syntax.span(), frame -> {
                DeckleException active = frame.stack.handling;
                throw active != null
                        ? active
                        : Errors.hinted(
                                RUNTIME_ERROR,
                                "No active exception to reraise",
                                "name one, as in raise ValueError('why')");
            });
        }
        Node exception = compiler.expression(syntax.exception());
        Node cause = syntax.cause() == null ? null : compiler.expression(syntax.cause());
        return Step.of(syntax.span(), frame -> {
            PyException value = frame.stack.push(instance(exception.eval(frame)));
            if (cause != null) {
                Object reason = cause.eval(frame);
                value.causedBy(reason == NONE ? NONE : instance(reason));
            }
            throw raised(value, "the code raised it with no message");
        });
    }

    private static PyException instance(Object value) {
        if ((isExceptionType(value) ? Py.call(value) : value) instanceof PyException exception) {
            return exception;
        }
        throw Errors.hinted(
                TYPE_ERROR,
                "exceptions must derive from BaseException",
                "write raise ValueError(...) or the like, not raise " + Py.brief(value));
    }

    private static DeckleException raised(PyException value, String ifSilent) {
        String message = value.message();
        return value.raised(message.isEmpty() ? ifSilent : message);
    }

    static Step assertion(Compiler compiler, Stmt.Assert syntax) {
        Node condition = compiler.expression(syntax.condition());
        Node message = syntax.message() == null ? null : compiler.expression(syntax.message());
        return Step.of(syntax.span(), frame -> {
            if (!condition.test(frame)) {
                PyTuple arguments = message == null ? PyTuple.EMPTY : PyTuple.of(message.eval(frame));
                throw raised(new PyException(ASSERTION_ERROR, arguments), condition.span.brief() + " is not true");
            }
        });
    }
}
