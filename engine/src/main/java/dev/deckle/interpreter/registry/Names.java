package dev.deckle.interpreter.registry;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.builtins.PythonNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects declarations, in any order, and builds a {@link Registry} of them. It starts with Python's own. */
public final class Names {
    final Map<String, ModuleDeclaration> modules = new LinkedHashMap<>();
    final Map<String, TypeDeclaration<?>> types = new LinkedHashMap<>();
    final List<Declaration<?>> values = new ArrayList<>();
    final Map<String, String> refusals = new HashMap<>();
    final Map<Enum<?>, Deferral> deferrals = new HashMap<>();
    private boolean python = true;

    public Names() {
        PythonNames.declare(this);
        python = false;
    }

    /**
     * A function, from its dotted name and its parameters as Python writes them. A default is a literal or a declared
     * name such as {@code tf.float32}; any other text is only shown, and the value is None.
     */
    public FunctionDeclaration function(String signature) {
        FunctionDeclaration function = marked(new FunctionDeclaration(signature));
        values.add(function);
        return function;
    }

    public ConstantDeclaration constant(String name) {
        ConstantDeclaration constant = marked(new ConstantDeclaration(name));
        values.add(constant);
        return constant;
    }

    /** The module of this name; a second call gives the same one. */
    @CanIgnoreReturnValue
    public ModuleDeclaration module(String name) {
        return modules.computeIfAbsent(name, key -> marked(new ModuleDeclaration(key)));
    }

    /** The type of this name; a second call gives the same one, so that several files can add to it. */
    @CanIgnoreReturnValue
    @SuppressWarnings("unchecked") // The class is compared first.
    public <T> TypeDeclaration<T> type(String name, Class<T> javaClass) {
        TypeDeclaration<?> type = types.computeIfAbsent(name, key -> marked(new TypeDeclaration<>(key, javaClass)));
        if (type.javaClass != javaClass) {
            throw new IllegalArgumentException(name + " is already the type of " + type.javaClass);
        }
        return (TypeDeclaration<T>) type;
    }

    /** Makes an {@code Operator} or a {@code Prefix} try {@code way} before it asks its operands. */
    public void defer(Enum<?> operator, Deferral way) {
        deferrals.put(operator, way);
    }

    /** Makes a use of the dotted {@code name} NotSupported, with a reason in place of the nearest names. */
    public void refuse(String name, String reason) {
        refusals.put(name, reason);
    }

    /** As {@link #refuse}, for several names. */
    public void refuseAll(String reason, String... refused) {
        for (String name : refused) {
            refuse(name, reason);
        }
    }

    private <D extends Declaration<?>> D marked(D declaration) {
        declaration.python = python;
        return declaration;
    }

    public Registry build() {
        return new Registry(this);
    }
}
