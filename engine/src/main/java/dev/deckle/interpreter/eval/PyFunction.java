package dev.deckle.interpreter.eval;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static java.util.Objects.requireNonNull;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Signature;
import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.runtime.Budget;
import dev.deckle.syntax.Expr;
import dev.deckle.syntax.Parameter;
import dev.deckle.syntax.Stmt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function that a cell has defined, with {@code def} or {@code lambda}. */
public final class PyFunction implements PyCallable {
    /** @param arity how many positional arguments fill the parameters exactly, or -1 if none do */
    record Code(Signature signature, Object doc, int arity, Layout layout, Step body, long work, int levels)
            implements CompiledCode {}

    private final Code code;
    private final Frame.Cell[] cells;
    private final @Nullable Object[] defaults;
    /** What code has assigned to it, such as {@code __name__}. */
    private @Nullable PyDict attributes;

    private PyFunction(Code code, Frame.Cell[] cells, @Nullable Object[] defaults) {
        this.code = code;
        this.cells = cells;
        this.defaults = defaults;
    }

    /** The node that makes the function. */
    static Node compile(Compiler outer, Expr.Function syntax) {
        List<Parameter> parameters = syntax.parameters();
        @Nullable Node[] defaults = new Node[syntax.defaults().isEmpty() ? 0 : parameters.size()];
        for (int i = 0; i < defaults.length; i++) {
            Expr fallback = syntax.defaults().get(parameters.get(i).name());
            defaults[i] = fallback == null ? null : outer.expression(fallback);
        }
        Code code = compileBody(outer.nested(syntax.locals(), syntax.globals()), syntax);
        return Node.of(syntax.span(), frame -> {
            @Nullable Object[] values = frame.stack.push(PySequence.allocate(defaults.length));
            for (int i = 0; i < values.length; i++) {
                Node fallback = defaults[i];
                values[i] = fallback == null ? null : fallback.eval(frame);
            }
            return frame.stack.pop(1, new PyFunction(code, code.layout().capture(frame), values));
        });
    }

    private static Code compileBody(Compiler compiler, Expr.Function syntax) {
        for (Expr.Name name : syntax.nonlocals()) {
            if (compiler.scope().resolve(name.id()) == Scope.GLOBAL) {
                throw name.span()
                        .syntaxError(
                                "no binding for nonlocal '%s' found; for a name at the top level, write global",
                                name.id());
            }
        }
        Step body = compiler.statements().block(syntax.body());
        Object doc = syntax.body().get(0) instanceof Stmt.Expression first
                        && first.value() instanceof Expr.Literal literal
                        && literal.value() instanceof String text
                ? text
                : NONE;
        List<Parameter> parameters = syntax.parameters();
        boolean plain =
                parameters.isEmpty() || parameters.get(parameters.size() - 1).isPositional();
        return new Code(
                new Signature(syntax.name(), parameters),
                doc,
                plain ? parameters.size() : -1,
                compiler.scope().layout(),
                body,
                compiler.work(),
                compiler.levels());
    }

    @Override
    public String name() {
        return Py.str(requireNonNull(attribute("__name__")));
    }

    public Signature signature() {
        return code.signature();
    }

    /** The default value of the parameter at this position, or null. */
    public @Nullable Object defaultAt(int position) {
        return position < defaults.length ? defaults[position] : null;
    }

    /** Its docstring, or "". */
    public String doc() {
        return attribute("__doc__") instanceof String text ? text : "";
    }

    /** The attribute of this name, or null. */
    public @Nullable Object attribute(String name) {
        Object assigned = attributes == null ? null : attributes.get(name);
        if (assigned != null) {
            return assigned;
        }
        return name.equals("__name__") ? signature().function() : name.equals("__doc__") ? code.doc() : null;
    }

    public void setAttribute(String name, Object value) {
        if (name.equals("__name__") && !(value instanceof String)) {
            throw TYPE_ERROR.of("__name__ must be set to a string object");
        } else if (attributes == null) {
            attributes = new PyDict();
        }
        attributes.put(name, value);
    }

    @Override
    public Object call(Object[] arguments, String[] keywords) {
        @Nullable Object[] slots = newSlots();
        if (keywords.length == 0 && takesExactly(arguments.length)) {
            System.arraycopy(arguments, 0, slots, 0, arguments.length);
        } else {
            signature().bind(arguments, keywords, slots);
            for (int i = 0; i < defaults.length; i++) {
                slots[i] = slots[i] == null ? defaults[i] : slots[i];
            }
        }
        CallStack stack = CallStack.current();
        int height = stack.height();
        try {
            return run(stack, stack.push(slots));
        } finally {
            stack.truncate(height);
        }
    }

    boolean takesExactly(int positionalArguments) {
        return code.arity() == positionalArguments;
    }

    /** A frame's slots, in which the first are for the parameters. */
    @Nullable
    Object[] newSlots() {
        return code.layout().newSlots(cells);
    }

    /** Runs the body on {@code slots}, which the caller holds. */
    Object run(CallStack stack, @Nullable Object[] slots) {
        Budget budget = stack.budget;
        budget.poll(code.work());
        budget.enter(code.levels());
        try {
            Object result = code.body().run(new Frame(stack, slots));
            return result == null ? NONE : result;
        } finally {
            budget.leave(code.levels());
        }
    }
}
