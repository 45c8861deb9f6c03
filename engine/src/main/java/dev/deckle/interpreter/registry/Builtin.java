package dev.deckle.interpreter.registry;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.runtime.Census;
import dev.deckle.syntax.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A function or method written in Java. Its signature is read on first use, so that declaring it costs little. */
public final class Builtin implements PyCallable, Census.Shared {
    private final String name;
    private final @Nullable PyType owner;
    private final BiFunction<Object, Arguments, Object> body;
    private final Supplier<Binding> binding;
    private final @Nullable Deferral deferral;

    /** What a call needs to know of the parameters. */
    record Binding(Signature signature, List<Object> defaults, List<String> unsupported) {}

    /** @param owner the type of a method's receiver; null for a function */
    Builtin(String name, @Nullable PyType owner, CallableDeclaration<?> declared, Registry registry) {
        this.name = name;
        this.owner = owner;
        this.deferral = declared.deferral;
        this.body = requireNonNull(declared.body, () -> name + " has no body");
        String text = declared.parameters;
        List<String> unsupported = declared.unsupported;
        this.binding = Suppliers.memoize(() -> read(name, text, unsupported, registry));
    }

    private static Binding read(String name, String text, List<String> unsupported, Registry registry) {
        List<Parameter> parameters = SignatureText.parameters(text);
        List<Object> defaults = parameters.stream()
                .map(p -> p.defaultText() == null ? NONE : SignatureText.value(p.defaultText(), registry))
                .toList();
        return new Binding(new Signature(name, parameters), defaults, unsupported);
    }

    @Override
    public String name() {
        return name;
    }

    public @Nullable Deferral deferral() {
        return deferral;
    }

    /** The parameters, without a method's {@code self}. */
    public Signature signature() {
        return binding.get().signature();
    }

    /** The parameters that exist elsewhere but are not built here. */
    public List<String> unsupported() {
        return binding.get().unsupported();
    }

    /** Calls a function, or a method with its receiver as the first argument. */
    @Override
    public Object call(Object[] arguments, String[] keywords) {
        if (owner == null) {
            return invoke(NONE, arguments, keywords);
        } else if (arguments.length == keywords.length) {
            throw TYPE_ERROR.of("%s() needs a %s as its first argument", name, owner.name());
        }
        Object self = arguments[0];
        Object[] others = Arrays.copyOfRange(arguments, 1, arguments.length);
        if (!owner.isInstance(self)) {
            throw TYPE_ERROR.of("%s() needs a %s as self, not %s", name, owner.name(), Py.describe(self));
        } else if (!owner.describes(self)) {
            return Py.call(Py.getAttribute(self, name.substring(name.lastIndexOf('.') + 1)), others, keywords);
        }
        return invoke(self, others, keywords);
    }

    /** Calls a method on {@code self}, which is of its type. */
    public Object invoke(Object self, Object[] arguments, String[] keywords) {
        Binding bound = binding.get();
        Signature signature = bound.signature();
        @Nullable Object[] values = arguments;
        if (keywords.length > 0 || !signature.takesAsTheyAre(arguments.length)) {
            values = new Object[bound.defaults().size()];
            signature.bind(arguments, keywords, values);
        }
        Arguments named = new Arguments(bound, values);
        if (!bound.unsupported().isEmpty()) {
            named.refuseUnsupported();
        }
        return body.apply(self, named);
    }
}
