package dev.deckle.interpreter.registry;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Works out which declared types inherit from which. */
final class Inheritance {
    private final Map<String, TypeDeclaration<?>> declarations;
    private final Map<String, PyType> types;

    Inheritance(Map<String, TypeDeclaration<?>> declarations, Map<String, PyType> types) {
        this.declarations = declarations;
        this.types = types;
    }

    /** Gives each type its ancestors' members, and lists the types in {@code ordered}, the most specific first. */
    void resolve(List<PyType> ordered) {
        Map<PyType, Set<PyType>> ancestors = new HashMap<>();
        for (String name : declarations.keySet()) {
            ordered.add(0, type(name));
            ancestors.put(type(name), ancestorsOf(type(name)));
        }
        // A type has more ancestors than any of its ancestors has.
        ordered.sort(Comparator.comparingInt(
                type -> -requireNonNull(ancestors.get(type)).size()));
        for (PyType type : ordered) {
            Set<PyType> own = requireNonNull(ancestors.get(type));
            type.inherit(ordered.stream().filter(own::contains).toList());
        }
    }

    private Set<PyType> ancestorsOf(PyType type) {
        Set<PyType> found = new HashSet<>();
        for (PyType other : types.values()) {
            if (!other.isConditional()
                    && !other.equals(type)
                    && other.javaClass().isAssignableFrom(type.javaClass())) {
                if (other.javaClass() == type.javaClass() && !type.isConditional()) {
                    throw new IllegalStateException(type + " and " + other + " share a class, so one needs when()");
                }
                found.add(other);
            }
        }
        String parent = requireNonNull(declarations.get(type.qualifiedName())).parent;
        if (parent != null) {
            found.add(type(parent));
            found.addAll(ancestorsOf(type(parent)));
        }
        return found;
    }

    private PyType type(String name) {
        return requireNonNull(types.get(name), () -> "no type is declared as " + name);
    }
}
