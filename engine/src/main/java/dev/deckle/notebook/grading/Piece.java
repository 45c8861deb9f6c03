package dev.deckle.notebook.grading;

import com.google.common.base.Splitter;
import dev.deckle.notebook.CodeMask;
import dev.deckle.runtime.DeckleException;
import dev.deckle.syntax.Program;
import dev.deckle.syntax.Source;
import dev.deckle.syntax.Span;
import dev.deckle.syntax.Stmt;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A code cell, divided between teacher and student. In a cell with a solution, a statement is the student's if it holds
 * part of the solution or uses what such a statement has bound.
 *
 * @param given the teacher's statements, each on its own line
 * @param answers the names that the student's statements bind
 */
record Piece(Lab.Part part, Code given, Set<String> answers, Code tests) {
    private static final Pattern NAME = Pattern.compile("(?<![\\w.])\\w++", Pattern.UNICODE_CHARACTER_CLASS);

    /** Some code, with the global names that it may bind. */
    record Code(String text, Set<String> binds) {
        static Code of(String text) {
            return new Code(text, parse(text).globals());
        }

        /** The names that it may need from elsewhere. */
        Set<String> needs() {
            Set<String> names = mentioned(text);
            names.removeAll(binds);
            return names;
        }
    }

    /** Parses within the current budget. Code that does not parse binds nothing, and fails when it is run. */
    static Piece of(Lab.Part part) {
        Code tests = Code.of(part.exercise() == null ? "" : part.tests());
        String model = part.model();
        if (!part.isAnswer()) {
            return new Piece(part, Code.of(model), Set.of(), tests);
        }
        List<String> lines = new ArrayList<>(Splitter.on('\n').splitToList(model));
        Set<String> answers = new HashSet<>();
        List<Stmt> body = parse(model).body();
        int[] starts = IntStream.concat(body.stream().mapToInt(Piece::firstLine), IntStream.of(lines.size()))
                .distinct()
                .toArray();
        for (int i = 0; i + 1 < starts.length; i++) {
            List<String> own = lines.subList(starts[i], starts[i + 1]);
            String text = String.join("\n", own);
            Program statement = parse(text);
            // A module that a solution imports is no answer, and the tests may well call it.
            boolean imports = statement.body().stream().allMatch(Stmt.Import.class::isInstance);
            if (!imports
                    && (part.source().solves(starts[i], starts[i + 1])
                            || !Collections.disjoint(mentioned(text), answers))) {
                answers.addAll(statement.globals());
                Collections.fill(own, "");
            }
        }
        return new Piece(part, Code.of(String.join("\n", lines)), answers, tests);
    }

    private static int firstLine(Stmt statement) {
        Span span =
                statement instanceof Stmt.Define define && !define.decorators().isEmpty()
                        ? define.decorators().get(0).span()
                        : statement.span();
        return span.position().line() - 1;
    }

    private static Program parse(String text) {
        Source source = new Source("", text);
        try {
            return Program.parse(source);
        } catch (DeckleException e) {
            if (!e.kind().isCatchable()) {
                throw e;
            }
            return new Program(source, List.of(), Set.of());
        }
    }

    static Set<String> mentioned(String code) {
        return NAME.matcher(CodeMask.of(code))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    String id() {
        return part.id();
    }
}
