package dev.deckle.interpreter.registry;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What functions and methods share: a signature, written as in Python. */
public abstract class CallableDeclaration<D extends CallableDeclaration<D>> extends Declaration<D> {
    final String parameters;
    List<String> unsupported = List.of();

    @Nullable
    Deferral deferral;

    @Nullable
    BiFunction<Object, Arguments, Object> body;

    CallableDeclaration(String signature) {
        super(signature.substring(0, signature.indexOf('(')));
        this.parameters = signature.substring(name.length());
    }

    /** An example that calls this function with {@code arguments}, which are Python. */
    @CanIgnoreReturnValue
    public final D exampleCall(String arguments) {
        return example(name + "(" + arguments + ")");
    }

    /** As {@link #exampleCall}, for a method of the value that the code {@code receiver} makes. */
    @CanIgnoreReturnValue
    public final D exampleCallOn(String receiver, String arguments) {
        return example(receiver + "." + name + "(" + arguments + ")");
    }

    /** Parameters of the signature that are not built: any value but the default is NotSupported. */
    @CanIgnoreReturnValue
    public final D unsupported(String... names) {
        unsupported = List.of(names);
        return self();
    }
}
