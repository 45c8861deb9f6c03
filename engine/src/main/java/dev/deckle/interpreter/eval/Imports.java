package dev.deckle.interpreter.eval;

import static dev.deckle.runtime.ErrorKind.IMPORT_ERROR;

import com.google.common.base.Splitter;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.interpreter.registry.Namespace;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.syntax.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code import} statements. Importing what is not built succeeds, so that a published notebook gets past its first cell. */
final class Imports {
    private static final Set<String> OUTSIDE_WORLD = Set.of(
            "os",
            "sys",
            "io",
            "pathlib",
            "shutil",
            "glob",
            "tempfile",
            "subprocess",
            "socket",
            "urllib",
            "http",
            "requests",
            "pickle");

    private Imports() {}

    static Step compile(Compiler compiler, Stmt.Import syntax) {
        Registry registry = compiler.registry();
        String module = syntax.module();
        if (module != null && syntax.aliases().isEmpty()) {
            if (!compiler.scope().isScript()) {
                throw syntax.span().syntaxError("import * only allowed at module level; name what the function needs");
            }
            Globals globals = compiler.globals();
            return Step.of(syntax.span(), frame -> importAll(globals, module));
        }
        List<Stmt.Alias> aliases = syntax.aliases();
        List<Place> targets = new ArrayList<>();
        aliases.forEach(alias -> targets.add(compiler.place(alias.target())));
        return Step.of(syntax.span(), frame -> {
            for (int i = 0; i < aliases.size(); i++) {
                Stmt.Alias alias = aliases.get(i);
                targets.get(i)
                        .assign(
                                frame,
                                module != null
                                        ? member(registry, module, alias.path())
                                        : find(
                                                registry,
                                                alias.isRenamed()
                                                        ? alias.path()
                                                        : alias.target().id()));
            }
        });
    }

    private static Object member(Registry registry, String module, String name) {
        Object found = find(registry, module + "." + name);
        if (found instanceof Absent && module.equals("math") && find(registry, module) instanceof Namespace home) {
            throw Errors.hinted(
                    IMPORT_ERROR,
                    "cannot import name '" + name + "' from 'math'",
                    Errors.didYouMean(name, home.members().keySet()));
        }
        return found;
    }

    private static Object find(Registry registry, String path) {
        Optional<Entry> entry = registry.findImport(path);
        if (entry.isPresent()) {
            return entry.get().value();
        }
        List<String> parts = Splitter.on('.').splitToList(path);
        if (OUTSIDE_WORLD.contains(parts.get(0))) {
            return new Absent(
                    path, "a cell cannot reach files, the network or the system; upload data and read it with dk.load");
        }
        Namespace home = registry.importable();
        for (String part : parts) {
            Entry inner = home.member(part);
            if (inner == null && !home.equals(registry.importable())) {
                return new Absent(
                        path,
                        "the nearest names are "
                                + String.join(
                                        ", ",
                                        Errors.nearest(part, home.members().keySet(), 64)));
            } else if (inner == null || !(inner.value() instanceof Namespace namespace)) {
                break;
            } else {
                home = namespace;
            }
        }
        return new Absent(
                path,
                "the modules here are "
                        + registry.importable().members().keySet().stream()
                                .sorted()
                                .collect(Collectors.joining(", ")));
    }

    private static void importAll(Globals globals, String module) {
        if (find(globals.registry(), module) instanceof Namespace home) {
            home.members().forEach((name, entry) -> {
                if (!name.startsWith("_")) {
                    globals.variable(name).set(entry.value());
                }
            });
        } else {
            Py.notice(module + " is not built in Deckle, so importing * from it defined no names.");
        }
    }
}
