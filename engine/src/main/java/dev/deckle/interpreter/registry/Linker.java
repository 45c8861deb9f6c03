package dev.deckle.interpreter.registry;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns declarations into modules and types that hold their members. */
final class Linker {
    final PyModule root = new PyModule("", true);
    final PyModule importable = new PyModule("", false);
    final Map<String, Entry> predefined = new HashMap<>();
    final List<Entry> entries = new ArrayList<>();
    /** Each comes before those it inherits from. */
    final List<PyType> types = new ArrayList<>();

    private final Registry registry;

    Linker(Names names, Registry registry) {
        this.registry = registry;
        // Outer names come first, and modules before types, so that a path can lead through any of them.
        Comparator<Declaration<?>> outerFirst = Comparator.comparingInt(declared -> declared.name.length());
        names.modules.values().stream().sorted(outerFirst).forEach(this::linkModule);
        Map<String, PyType> typesByName = new HashMap<>();
        names.types.values().stream().sorted(outerFirst).forEach(type -> typesByName.put(type.name, linkType(type)));
        names.types.values().forEach(type -> linkMembers(type, requireNonNull(typesByName.get(type.name))));
        names.values.forEach(declared -> publish(link(declared, declared.name, null)));
        new Inheritance(names.types, typesByName).resolve(types);
    }

    private Entry link(Declaration<?> declared, String name, @Nullable PyType owner) {
        Entry entry = declared.link(name, owner, registry);
        entries.add(entry);
        return entry;
    }

    private void linkModule(ModuleDeclaration declared) {
        Entry entry = link(declared, declared.name, null);
        publish(entry);
        if (!declared.predefined) {
            predefined.remove(declared.name);
        }
        declared.importNames.forEach(name -> place(importable, name, entry));
    }

    private PyType linkType(TypeDeclaration<?> declared) {
        Entry entry = declared.link(declared.name, null, registry);
        if (!declared.hidden) {
            entries.add(entry);
            publish(entry);
        }
        return (PyType) entry.value();
    }

    private void linkMembers(TypeDeclaration<?> declared, PyType type) {
        for (Declaration<?> member : declared.members) {
            Entry entry = link(member, declared.name + "." + member.name, type);
            place(type, member.name, entry);
            member.aliases.forEach(alias -> place(alias.contains(".") ? root : type, alias, entry));
        }
    }

    private void publish(Entry entry) {
        for (String name : Lists.asList(entry.name(), entry.aliases().toArray(String[]::new))) {
            place(root, name, entry);
            if (!name.contains(".")) {
                predefined.put(name, entry);
            }
        }
    }

    private void place(Namespace start, String path, Entry entry) {
        Namespace home = start;
        int from = 0;
        for (int dot = path.indexOf('.'); dot >= 0; from = dot + 1, dot = path.indexOf('.', from)) {
            String prefix = path.substring(0, dot);
            Entry step = home.members.computeIfAbsent(path.substring(from, dot), part -> {
                Entry module = new ModuleDeclaration(prefix).link(prefix, null, registry);
                if (start.equals(root)) {
                    entries.add(module);
                }
                return module;
            });
            if (!(step.value() instanceof Namespace inner)) {
                throw new IllegalStateException(path + " is declared inside " + step + ", which holds no names");
            }
            home = inner;
        }
        Entry earlier = home.members.put(path.substring(from), entry);
        if (earlier != null && !earlier.equals(entry)) {
            throw new IllegalStateException(path + " is declared twice: as " + earlier + " and as " + entry);
        }
    }
}
