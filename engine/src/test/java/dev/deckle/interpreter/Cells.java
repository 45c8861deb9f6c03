package dev.deckle.interpreter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;

/** Runs code on Python's own names, and reads the scripts of cases. */
final class Cells {
    static final Registry PYTHON = new Names().build();

    /** The scripts whose outcomes record.py takes from CPython. */
    static final List<String> RECORDED = List.of("syntax", "statements", "functions", "values", "modules");

    /** Code, and what it prints followed by the repr of its value or by "! " and its error. */
    record Case(String code, String outcome) {}

    private Cells() {}

    /** Cases stand between blank lines, each with its outcome on lines that start with "#>". */
    static List<Case> cases(String script) {
        try {
            String text = Resources.toString(Resources.getResource("language/" + script + ".txt"), UTF_8);
            return Splitter.on("\n\n").splitToStream(text).map(Cells::parse).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Case parse(String text) {
        int split = text.indexOf("\n#>");
        String outcome = text.substring(split + 1)
                .lines()
                .map(line -> line.replaceFirst("#> ?", ""))
                .collect(Collectors.joining("\n"));
        return new Case(text.substring(0, split), outcome);
    }

    static String repr(Interpreter session, Limits limits, String code) {
        return Evaluation.run(limits, RandomState.unseeded(), () -> Py.repr(session.run("cell", code)));
    }

    static String repr(String code) {
        return repr(new Interpreter(PYTHON), Limits.personal(), code);
    }

    /** The error that running {@code code} gives, or null. */
    static DeckleException failure(Interpreter session, Limits limits, String code) {
        return catchThrowableOfType(
                DeckleException.class,
                () -> Evaluation.run(limits, RandomState.unseeded(), () -> session.run("cell", code)));
    }
}
