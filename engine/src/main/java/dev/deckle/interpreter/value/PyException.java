package dev.deckle.interpreter.value;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.KEY_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;

/** An exception as a value: what {@code ValueError("...")} makes and {@code except ... as e} binds. */
public final class PyException {
    private final ErrorKind kind;
    private final PyTuple arguments;
    private Object cause = NONE;

    public PyException(ErrorKind kind, PyTuple arguments) {
        this.kind = kind;
        this.arguments = arguments;
    }

    /** The value that a handler of {@code error} sees. */
    public static PyException of(DeckleException error) {
        return error instanceof Raised raised
                ? raised.value
                : new PyException(error.kind(), PyTuple.of(error.getMessage()));
    }

    public ErrorKind kind() {
        return kind;
    }

    public PyTuple arguments() {
        return arguments;
    }

    /** What {@code raise ... from} named, or None. */
    public Object cause() {
        return cause;
    }

    public void causedBy(Object newCause) {
        cause = newCause;
    }

    /** What {@code str} gives. */
    public String message() {
        return switch (arguments.size()) {
            case 0 -> "";
            case 1 -> kind == KEY_ERROR ? Py.repr(arguments.get(0)) : Py.str(arguments.get(0));
            default -> Py.repr(arguments);
        };
    }

    /** An error that carries this value, and says {@code detail} if nothing handles it. */
    public DeckleException raised(String detail) {
        return new Raised(this, detail);
    }

    private static final class Raised extends DeckleException {
        private static final long serialVersionUID = 1L;

        private final transient PyException value;

        Raised(PyException value, String detail) {
            super(value.kind, detail);
            this.value = value;
        }
    }
}
