package dev.deckle.interpreter.registry;

import static dev.deckle.interpreter.value.None.NONE;
import static java.util.Objects.requireNonNull;

import dev.deckle.interpreter.Py;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A method on its way to being declared. Its signature leaves out {@code self}. */
public final class MethodDeclaration<T> extends CallableDeclaration<MethodDeclaration<T>> {
    private final Class<T> receiver;

    MethodDeclaration(String signature, Class<T> receiver) {
        super(signature);
        this.receiver = receiver;
    }

    /** Its result passes through {@code Py.of}. */
    public void body(BiFunction<T, Arguments, ? extends @Nullable Object> method) {
        body = (self, arguments) -> Py.of(method.apply(receiver.cast(self), arguments));
    }

    /** A body that returns None. */
    public void action(BiConsumer<T, Arguments> action) {
        body = (self, arguments) -> {
            action.accept(receiver.cast(self), arguments);
            return NONE;
        };
    }

    @Override
    Entry link(String qualifiedName, @Nullable PyType owner, Registry registry) {
        Builtin method = new Builtin(requireNonNull(owner).name() + "." + name, owner, this, registry);
        return new Entry(this, qualifiedName, Entry.Kind.METHOD, owner, method);
    }
}
