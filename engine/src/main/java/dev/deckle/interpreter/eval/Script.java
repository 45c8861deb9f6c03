package dev.deckle.interpreter.eval;

import static dev.deckle.interpreter.value.None.NONE;

import dev.deckle.runtime.Faults;
import dev.deckle.syntax.Program;
import dev.deckle.syntax.Source;
import dev.deckle.syntax.Span;

/** Parses, compiles and runs one cell. Whatever goes wrong leaves it as a {@link DeckleException} with a position. */
public final class Script {
    private Script() {}

    /** The value of the last statement if that is an expression, or else None. */
    public static Object run(Source source, Globals globals) {
        CallStack stack = CallStack.current();
        int height = stack.height();
        Span place = source.span(0, 0);
        try {
            stack.push(globals);
            Compiler compiler = new Compiler(globals);
            Step[] steps = compiler.statements()
                    .script(Watching.apply(Program.parse(source).body()));
            Frame frame = new Frame(stack, new Object[compiler.scope().size()]);
            stack.push(frame.slots);
            Object result = null;
            for (Step step : steps) {
                place = step.span;
                result = step.run(frame);
            }
            return result == null ? NONE : result;
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError | AssertionError e) {
            throw place.blame(Faults.of(e));
        } finally {
            stack.truncate(height);
        }
    }
}
