package dev.deckle.interpreter.registry;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What every declared name has: other names, a line of help and an example.
 *
 * @param <D> the declaration's own type, which each method returns
 */
public abstract class Declaration<D extends Declaration<D>> {
    final String name;
    final List<String> aliases = new ArrayList<>(0);
    String help = "";
    String example = "";
    boolean python;

    Declaration(String name) {
        this.name = name;
    }

    /**
     * Other dotted names for the same thing. One without a dot is defined in every notebook, except that a member's is
     * another member of its type.
     */
    @CanIgnoreReturnValue
    public final D alias(String... others) {
        Collections.addAll(aliases, others);
        return self();
    }

    /** One sentence on what it is or does. */
    @CanIgnoreReturnValue
    public final D help(String sentence) {
        help = sentence;
        return self();
    }

    /** Code that shows its use and runs in a fresh notebook. */
    @CanIgnoreReturnValue
    public final D example(String code) {
        example = code;
        return self();
    }

    @SuppressWarnings("unchecked") // Every subclass passes itself as D.
    final D self() {
        return (D) this;
    }

    /** Makes what this declares, once its place is known. */
    abstract Entry link(String qualifiedName, @Nullable PyType owner, Registry registry);
}
