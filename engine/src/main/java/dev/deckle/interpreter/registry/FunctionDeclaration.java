package dev.deckle.interpreter.registry;

import static dev.deckle.interpreter.value.None.NONE;

import dev.deckle.interpreter.Py;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function, static method or constructor on its way to being declared. */
public final class FunctionDeclaration extends CallableDeclaration<FunctionDeclaration> {
    FunctionDeclaration(String signature) {
        super(signature);
    }

    /** A call with only positional arguments tries {@code way} before the body. */
    public FunctionDeclaration deferring(Deferral way) {
        deferral = way;
        return this;
    }

    /** Its result passes through {@code Py.of}. */
    public void body(Function<Arguments, ? extends @Nullable Object> function) {
        body = (self, arguments) -> Py.of(function.apply(arguments));
    }

    /** A body that returns None. */
    public void action(Consumer<Arguments> action) {
        body = (self, arguments) -> {
            action.accept(arguments);
            return NONE;
        };
    }

    @Override
    Entry link(String qualifiedName, @Nullable PyType owner, Registry registry) {
        Entry.Kind kind = owner == null ? Entry.Kind.FUNCTION : Entry.Kind.STATIC_METHOD;
        String shown = owner == null ? qualifiedName : owner.name() + "." + name;
        return new Entry(this, qualifiedName, kind, owner, new Builtin(shown, null, this, registry));
    }
}
