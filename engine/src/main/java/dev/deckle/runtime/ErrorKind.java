package dev.deckle.runtime;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of fault in a user's code or data, named and nested as in Python and TensorFlow. */
public enum ErrorKind {
    BASE_EXCEPTION("BaseException", null),
    EXCEPTION("Exception", BASE_EXCEPTION),
    ARITHMETIC_ERROR("ArithmeticError", EXCEPTION),
    OVERFLOW_ERROR("OverflowError", ARITHMETIC_ERROR),
    ZERO_DIVISION_ERROR("ZeroDivisionError", ARITHMETIC_ERROR),
    ASSERTION_ERROR("AssertionError", EXCEPTION),
    ATTRIBUTE_ERROR("AttributeError", EXCEPTION),
    IMPORT_ERROR("ImportError", EXCEPTION),
    LOOKUP_ERROR("LookupError", EXCEPTION),
    INDEX_ERROR("IndexError", LOOKUP_ERROR),
    KEY_ERROR("KeyError", LOOKUP_ERROR),
    NAME_ERROR("NameError", EXCEPTION),
    UNBOUND_LOCAL_ERROR("UnboundLocalError", NAME_ERROR),
    OS_ERROR("OSError", EXCEPTION),
    FILE_NOT_FOUND_ERROR("FileNotFoundError", OS_ERROR),
    RUNTIME_ERROR("RuntimeError", EXCEPTION),
    NOT_IMPLEMENTED_ERROR("NotImplementedError", RUNTIME_ERROR),
    RECURSION_ERROR("RecursionError", RUNTIME_ERROR),
    STOP_ITERATION("StopIteration", EXCEPTION),
    SYNTAX_ERROR("SyntaxError", EXCEPTION),
    INDENTATION_ERROR("IndentationError", SYNTAX_ERROR),
    TYPE_ERROR("TypeError", EXCEPTION),
    VALUE_ERROR("ValueError", EXCEPTION),
    JSON_DECODE_ERROR("JSONDecodeError", VALUE_ERROR),
    UNICODE_ERROR("UnicodeError", VALUE_ERROR),
    UNICODE_DECODE_ERROR("UnicodeDecodeError", UNICODE_ERROR),
    UNICODE_ENCODE_ERROR("UnicodeEncodeError", UNICODE_ERROR),

    OP_ERROR("OpError", EXCEPTION),
    INVALID_ARGUMENT("InvalidArgumentError", OP_ERROR),
    OUT_OF_RANGE("OutOfRangeError", OP_ERROR),
    UNIMPLEMENTED("UnimplementedError", OP_ERROR),

    /** Valid Python or TensorFlow that Deckle does not build. */
    NOT_SUPPORTED("NotSupported", EXCEPTION),
    /** A budget ran out. It has no parent, so no {@code except} clause matches it. */
    LIMIT_EXCEEDED("LimitExceeded", null),
    /** A bug in Deckle, met while running code. No handler can hide it. */
    INTERNAL_ERROR("InternalError", null),
    /** The run was stopped from outside; as uncatchable as a limit. */
    CANCELLED("Cancelled", null);

    private final String pythonName;
    private final @Nullable ErrorKind parent;

    ErrorKind(String pythonName, @Nullable ErrorKind parent) {
        this.pythonName = pythonName;
        this.parent = parent;
    }

    public String pythonName() {
        return pythonName;
    }

    public @Nullable ErrorKind parent() {
        return parent;
    }

    /** Whether this is {@code other} or one of its descendants. */
    public boolean isA(ErrorKind other) {
        return this == other || (parent != null && parent.isA(other));
    }

    /** Whether user code may handle it, or run a {@code finally} block on its way out. */
    public boolean isCatchable() {
        return isA(BASE_EXCEPTION);
    }

    /** An error of this kind. Say what is wrong, with the offending values, and what would mend it. */
    @FormatMethod
    public DeckleException of(String format, @Nullable Object... arguments) {
        return new DeckleException(this, String.format(Locale.ROOT, format, arguments));
    }
}
