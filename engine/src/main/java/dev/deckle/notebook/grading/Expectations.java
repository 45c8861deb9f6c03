package dev.deckle.notebook.grading;

import dev.deckle.notebook.CodeMask;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the names that a lab's tests use only to work out what an answer should be. */
final class Expectations {
    private static final Pattern CHECK = Pattern.compile("\\bdk\\.check\\(");

    private final Set<String> inExpected = new HashSet<>();
    private final Set<String> elsewhere = new HashSet<>();

    Expectations(List<Piece> pieces) {
        Set<String> answers = new HashSet<>();
        for (Piece piece : pieces) {
            answers.addAll(piece.answers());
            read(CodeMask.of(piece.tests().text()), answers);
        }
    }

    /** Whether it stands in the second argument of a {@code dk.check} of an answer, and nowhere else in the tests. */
    boolean isOnlyUseOf(String name) {
        return inExpected.contains(name) && !elsewhere.contains(name);
    }

    private void read(String code, Set<String> answers) {
        int done = 0;
        for (Matcher call = CHECK.matcher(code); call.find(done); ) {
            int comma = endOfArgument(code, call.end());
            int end = code.startsWith(",", comma) ? endOfArgument(code, comma + 1) : comma;
            boolean ofAnAnswer = !Collections.disjoint(Piece.mentioned(code.substring(call.end(), comma)), answers);
            elsewhere.addAll(Piece.mentioned(code.substring(done, comma)));
            (ofAnAnswer ? inExpected : elsewhere).addAll(Piece.mentioned(code.substring(comma, end)));
            done = end;
        }
        elsewhere.addAll(Piece.mentioned(code.substring(done)));
    }

    private static int endOfArgument(String code, int from) {
        int depth = 0;
        for (int at = from; at < code.length(); at++) {
            char next = code.charAt(at);
            depth += "([{".indexOf(next) >= 0 ? 1 : ")]}".indexOf(next) >= 0 ? -1 : 0;
            if (depth < 0 || (depth == 0 && next == ',')) {
                return at;
            }
        }
        return code.length();
    }
}
