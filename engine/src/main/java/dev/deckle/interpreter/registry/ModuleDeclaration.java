package dev.deckle.interpreter.registry;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A module on its way to being declared. One that needs none of this is made when a name inside it is declared. */
public final class ModuleDeclaration extends Declaration<ModuleDeclaration> {
    final List<String> importNames = new ArrayList<>();
    boolean predefined;

    ModuleDeclaration(String name) {
        super(name);
    }

    /** What {@code import} calls it, as in "tensorflow" or "matplotlib.pyplot". */
    @CanIgnoreReturnValue
    public ModuleDeclaration importedAs(String... names) {
        Collections.addAll(importNames, names);
        return this;
    }

    /** Defines this top-level module in every notebook, with no import. */
    @CanIgnoreReturnValue
    public ModuleDeclaration predefined() {
        predefined = true;
        return this;
    }

    @Override
    Entry link(String qualifiedName, @Nullable PyType owner, Registry registry) {
        return new Entry(this, qualifiedName, Entry.Kind.MODULE, null, new PyModule(qualifiedName, python));
    }
}
