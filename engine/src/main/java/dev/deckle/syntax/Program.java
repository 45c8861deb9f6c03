package dev.deckle.syntax;

import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.UnbufferedTokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;

/**
 * The statements of one cell or request.
 *
 * @param globals the global names that they or their functions may bind or delete, apart from {@code import *}
 */
public record Program(Source source, List<Stmt> body, Set<String> globals) {
    /**
     * Parses within the current budget.
     *
     * @throws DeckleException a SyntaxError, or NotSupported for Python that Deckle leaves out
     */
    public static Program parse(Source source) {
        Scanner scanner = new Scanner(source);
        PythonParser parser = new PythonParser(new UnbufferedTokenStream<>(scanner));
        parser.setBuildParseTree(false);
        parser.setErrorHandler(new Diagnosis(scanner));
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
        return new Program(source, parser.program().body, parser.scopes.globals());
    }
}
