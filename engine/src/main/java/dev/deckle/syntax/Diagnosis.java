package dev.deckle.syntax;

import static dev.deckle.runtime.ErrorKind.INDENTATION_ERROR;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.syntax.PythonParser.INDENT;
import static dev.deckle.syntax.PythonParser.NAME;
import static dev.deckle.syntax.PythonParser.NEWLINE;
import static dev.deckle.syntax.PythonParser.NUMBER;
import static dev.deckle.syntax.PythonParser.STRING;

import dev.deckle.runtime.DeckleException;
import java.util.Set;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Ends the parse at the first token that does not fit, and tells what its writer most likely meant. */
final class Diagnosis extends BailErrorStrategy {
    private static final Set<String> HEADERS =
            Set.of("if", "elif", "else", "for", "while", "def", "try", "except", "finally", "with");

    private final Scanner scanner;

    Diagnosis(Scanner scanner) {
        this.scanner = scanner;
    }

    @Override
    public void reportError(Parser parser, RecognitionException e) {
        throw diagnose((Lexeme) e.getOffendingToken(), parser.getExpectedTokens());
    }

    @Override
    public Token recoverInline(Parser parser) {
        throw diagnose((Lexeme) parser.getCurrentToken(), parser.getExpectedTokens());
    }

    private DeckleException diagnose(Lexeme found, IntervalSet expected) {
        Span here = found.span();
        Lexeme head = scanner.lineHead();
        Span bracket = scanner.openBracket();
        if (found.getType() == INDENT) {
            return here.blame(INDENTATION_ERROR.of(
                    "unexpected indent; line it up with the line above, or end that line with ':'"));
        } else if (expected.contains(INDENT)) {
            return here.blame(INDENTATION_ERROR.of(
                    "expected an indented block after the ':'; if it should do nothing, write pass"));
        } else if (head.is("match")
                && startsOperand(found)
                && scanner.previous().is("match")) {
            return head.span().blame(NOT_SUPPORTED.of("match is not supported in Deckle; use if and elif"));
        } else if (bracket != null && !isClosedAfter(bracket)) {
            return Scanner.neverClosed(bracket);
        }
        return here.syntaxError("%s", explain(found, expected, head, bracket != null));
    }

    /** A rough count that ignores strings, which is enough to choose between two messages. */
    private static boolean isClosedAfter(Span bracket) {
        String text = bracket.source().text();
        int depth = 1;
        for (int i = bracket.end(); i < text.length() && depth > 0; i++) {
            char c = text.charAt(i);
            depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
        }
        return depth == 0;
    }

    private String explain(Lexeme found, IntervalSet expected, Lexeme head, boolean inBrackets) {
        Lexeme before = scanner.previous();
        String word = found.span().brief();
        boolean inHeader = head.getType() != STRING && HEADERS.contains(head.getText());
        if (expected.size() == 2 && expects(expected, "except") && expects(expected, "finally")) {
            return "expected an 'except' or 'finally' block after the 'try'";
        } else if (found.equals(head) && inHeader) {
            return "this '" + word + "' belongs to no statement above it; line it up with its if, for, while or try";
        } else if (before.is("print") && startsOperand(found)) {
            return "missing parentheses in the call to 'print'; write print(...)";
        } else if (before.is("else") && found.is("if")) {
            return "write 'elif' in place of 'else if'";
        } else if (expected.size() == 1 && expects(expected, "else")) {
            return "expected 'else' here; a choice is written 'a if condition else b'";
        } else if (found.is("=") && isKeyword(before)) {
            return "'" + before.getText() + "' is a keyword, so it cannot be a name; choose another";
        } else if (found.is("=") && (head.is("if") || head.is("elif") || head.is("while") || head.is("assert"))) {
            return "'=' assigns; to compare, write '=='";
        } else if ((found.is("&") || found.is("|")) && before.is(word)) {
            return "write '" + (found.is("&") ? "and" : "or") + "' in place of '" + word + word + "'";
        } else if (found.getType() == NEWLINE && (before.is("+") || before.is("-"))) {
            return "expected a value after '" + before.getText() + "' (there is no x++ or x--: write x += 1 or x -= 1)";

        } else if (inBrackets && startsOperand(found) && endsOperand(before)) {
            return "expected ',' or an operator before " + word + "; perhaps you forgot a comma";
        } else if (inBrackets && found.is("for")) {
            return "a comprehension needs brackets of its own, with one expression before its 'for'";
        } else if (inHeader && found.getType() == NEWLINE && expects(expected, ":")) {
            return "expected ':' at the end of the '" + head.getText() + "' line";
        } else if (isKeyword(found) && expected.size() == 1 && expected.contains(NAME)) {
            return "'" + word + "' is a keyword, so it cannot be a name; choose another";
        }
        String place =
                Scanner.isLayout(found) ? "the end of the line" : found.getType() == STRING ? word : "'" + word + "'";
        String wanted = describe(expected, before);
        return "invalid syntax; "
                + (wanted.isEmpty() ? place + " cannot stand here" : "expected " + wanted + " before " + place);
    }

    private static String describe(IntervalSet expected, Lexeme before) {
        if (expected.size() == 1) {
            int type = expected.get(0);
            String literal = PythonParser.VOCABULARY.getLiteralName(type);
            return literal != null
                    ? literal
                    : type == NAME ? "a name" : type == NEWLINE ? "an operator or a new line" : "";
        }
        return expected.contains(NUMBER) && !endsOperand(before) && !Scanner.isLayout(before) ? "a value" : "";
    }

    private static boolean expects(IntervalSet expected, String word) {
        return expected.contains(Lexicon.typeOf(word));
    }

    private static boolean isKeyword(Lexeme token) {
        String literal = PythonParser.VOCABULARY.getLiteralName(token.getType());
        return literal != null && Character.isLetter(literal.charAt(1));
    }

    private static boolean isOperand(Lexeme token) {
        int type = token.getType();
        return type == NAME
                || type == NUMBER
                || type == STRING
                || token.is("True")
                || token.is("False")
                || token.is("None");
    }

    private static boolean startsOperand(Lexeme token) {
        return isOperand(token) || token.getType() == PythonParser.FSTRING_START || token.is("{");
    }

    private static boolean endsOperand(Lexeme token) {
        return isOperand(token)
                || token.getType() == PythonParser.FSTRING_END
                || token.is(")")
                || token.getType() == PythonParser.NUMBERS
                || token.is("]")
                || token.is("}");
    }
}
