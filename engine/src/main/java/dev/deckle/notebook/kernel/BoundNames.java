package dev.deckle.notebook.kernel;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.notebook.CodeMask;
import dev.deckle.runtime.DeckleException;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The names that a cell would have bound, had it run to its end. */
final class BoundNames {
    private static final Pattern NAME = Pattern.compile("\\w++", Pattern.UNICODE_CHARACTER_CLASS);
    private static final Pattern BINDING = Pattern.compile(
            "^(?:(?:def|class) ++(\\w++)|([\\w, *]++)[-+/%]?+=(?!=))",
            Pattern.MULTILINE | Pattern.UNICODE_CHARACTER_CLASS);

    private BoundNames() {}

    static Set<String> of(String code) {
        try {
            return Interpreter.boundNames(code);
        } catch (DeckleException e) {
            return guess(code);
        }
    }

    /** For code that does not parse: what its unindented lines seem to define. */
    private static Set<String> guess(String code) {
        Set<String> names = new TreeSet<>();
        BINDING.matcher(CodeMask.of(code))
                .results()
                .map(line -> line.group(1) != null ? line.group(1) : line.group(2))
                .filter(targets -> !targets.startsWith(" "))
                .forEach(targets ->
                        NAME.matcher(targets).results().map(MatchResult::group).forEach(names::add));
        return names;
    }
}
