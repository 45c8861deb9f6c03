package dev.deckle.notebook.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.deckle.interpreter.Py;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes the Python that stands in for {@code dk} outside Deckle: the parts of dk.py that a notebook needs. */
final class Companion {
    private static final String RAGGED_VALUES = "_accept_ragged_values";
    private static final Pattern WORD = Pattern.compile("\\w+");

    /** What dk.py has before its first definition. */
    private static final String IMPORTS;

    private static final Map<String, String> DEFINITIONS = new LinkedHashMap<>();

    static {
        String[] parts = source().split("\n\n\n");
        IMPORTS = parts[0].substring(parts[0].indexOf("\nimport ") + 1);
        for (int i = 1; i < parts.length; i++) {
            DEFINITIONS.put(parts[i].split("[ (]", 3)[1], parts[i].strip());
        }
    }

    private Companion() {}

    private static String source() {
        try {
            return Resources.toString(Resources.getResource(Companion.class, "dk.py"), UTF_8)
                    .replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Nothing if the code needs none of it.
     *
     * @param code a notebook's, without its strings and comments
     * @param bindsDk whether the code counts on the name {@code dk}
     * @param files packed by {@link PackedFiles}
     */
    static Optional<String> of(String code, boolean bindsDk, Map<String, String> files) {
        Set<String> words = words(code);
        boolean usesDk = bindsDk || words.contains("deckle");
        List<String> exposed = DEFINITIONS.keySet().stream()
                .filter(name -> usesDk && words.contains(name) && !name.startsWith("_"))
                .toList();
        boolean raggedValues = (words.contains("tfd") || words.contains("tfp"))
                && (words.contains("ragged") || words.contains("RaggedTensor") || exposed.contains("load"));
        if (!usesDk && !raggedValues) {
            return Optional.empty();
        }
        List<String> body = new ArrayList<>(List.of(IMPORTS));
        withHelpers(exposed).forEach(name -> body.add(DEFINITIONS.get(name)));
        if (raggedValues) {
            body.addAll(List.of(DEFINITIONS.get(RAGGED_VALUES), RAGGED_VALUES + "()"));
        }
        files.forEach((name, packed) -> body.add("FILES[%s] = \"%s\"".formatted(Py.repr(name), packed)));
        body.add("return dict(%s)"
                .formatted(exposed.stream().map(name -> name + "=" + name).collect(Collectors.joining(", "))));
        return Optional.of("""
                #@title What Deckle adds to TensorFlow%s
                import sys
                import types


                def _deckle():
                %s

                vars(sys.modules.setdefault("deckle", types.ModuleType("deckle"))).update(_deckle())%s""".formatted(
                        files.isEmpty() ? "" : ", and the data of " + Py.repr(Py.of(List.copyOf(files.keySet()))),
                        String.join("\n\n", body).indent(4).replace("\n    \n", "\n\n"),
                        bindsDk ? "\nimport deckle as dk" : ""));
    }

    private static List<String> withHelpers(List<String> names) {
        Set<String> words = words(names.stream().map(DEFINITIONS::get).collect(Collectors.joining("\n")));
        List<String> needed =
                DEFINITIONS.keySet().stream().filter(words::contains).toList();
        return needed.size() == names.size() ? needed : withHelpers(needed);
    }

    private static Set<String> words(String code) {
        return WORD.matcher(code).results().map(MatchResult::group).collect(Collectors.toSet());
    }
}
