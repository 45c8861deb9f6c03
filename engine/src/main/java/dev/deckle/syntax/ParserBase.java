package dev.deckle.syntax;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.Lists;
import dev.deckle.runtime.Bytes;
import dev.deckle.syntax.Expr.Literal;
import dev.deckle.syntax.Expr.Name;
import java.util.List;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.jspecify.annotations.Nullable;

/** What the grammar's actions call to make the nodes that need more than a constructor. */
abstract class ParserBase extends Parser {
    /** Room for the deepest brackets that the scanner allows, and far less than a thread's stack holds. */
    private static final int MAX_RULE_DEPTH = 2400;

    final Scopes scopes = new Scopes();
    private int ruleDepth;

    ParserBase(TokenStream tokens) {
        super(tokens);
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        descend();
        super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
        ruleDepth--;
        super.exitRule();
    }

    @Override
    public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
        descend();
        super.enterRecursionRule(context, state, rule, precedence);
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
        ruleDepth--;
        super.unrollRecursionContexts(parent);
    }

    private void descend() {
        if (++ruleDepth > MAX_RULE_DEPTH) {
            throw spanOf(getCurrentToken())
                    .syntaxError("this expression is nested too deeply; build the value in steps");
        }
    }

    private static Span spanOf(Token token) {
        return ((Lexeme) token).span();
    }

    /** From {@code first} to the last token that has been read. */
    Span span(Token first) {
        Span start = spanOf(first);
        int end = spanOf(_input.LT(-1)).end();
        return end == start.end() ? start : new Span(start.source(), start.start(), end);
    }

    static @Nullable Expr optional(PythonParser.@Nullable ExpressionContext expression) {
        return expression == null ? null : expression.e;
    }

    Stmt assignment(Span span, List<Expr> sides) {
        Expr value = sides.remove(sides.size() - 1);
        for (Expr target : sides) {
            scopes.bound(target);
        }
        return sides.isEmpty() ? new Stmt.Expression(span, value) : new Stmt.Assign(span, sides, value);
    }

    Stmt annotated(Span span, Expr target, @Nullable Expr value) {
        if (target instanceof Expr.Call call
                && call.callee() instanceof Name name
                && name.id().equals("match")) {
            throw name.span().blame(NOT_SUPPORTED.of("match is not supported in Deckle; use if and elif"));
        }
        scopes.bound(Targets.single(target, "annotate"));
        return value == null ? new Stmt.Pass(span) : new Stmt.Assign(span, List.of(target), value);
    }

    Stmt augmented(Span span, Expr target, Token operator, Expr value) {
        String symbol = operator.getText();
        scopes.bound(Targets.single(target, "use " + symbol + " on"));
        return new Stmt.Update(span, target, Operator.of(symbol.substring(0, symbol.length() - 1)), value);
    }

    Stmt.Alias imported(Span span, String path, @Nullable Name renamed) {
        int dot = path.indexOf('.');
        Name target = renamed != null ? renamed : new Name(span, dot < 0 ? path : path.substring(0, dot));
        return new Stmt.Alias(path, scopes.bound(target), renamed != null);
    }

    /** One item of a {@code with}, or several in parentheses. */
    void addManagers(List<Expr.Manager> managers, Expr item) {
        boolean several = item instanceof Expr.Display display && display.container() == Expr.Container.TUPLE;
        for (Expr each : several ? ((Expr.Display) item).items() : List.of(item)) {
            Expr.Manager manager =
                    each instanceof Expr.Manager named ? named : new Expr.Manager(each.span(), each, null);
            if (manager.target() != null) {
                scopes.bound(manager.target());
            }
            managers.add(manager);
        }
    }

    Expr walrus(Span span, Expr target, Expr value) {
        if (!(target instanceof Name name)) {
            throw target.span()
                    .syntaxError(
                            "only a name can stand before :=, not %s",
                            target.span().brief());
        }
        return new Expr.Walrus(span, scopes.bound(name), value);
    }

    static Expr keyword(Span span, Expr key, Expr value) {
        if (!(key instanceof Name name)) {
            throw key.span()
                    .syntaxError(
                            "%s cannot be assigned here; to compare write '==', and in a dict write key: value",
                            key.span().brief());
        }
        return new Expr.Keyword(span, name.id(), value);
    }

    static Expr binary(Span span, Expr left, Token operator, Expr right) {
        return new Expr.Binary(span, Operator.of(operator.getText()), left, right);
    }

    static Expr unary(Span span, Token operator, Expr operand) {
        Prefix prefix = switch (operator.getText()) {
            case "-" -> Prefix.NEGATE;
            case "+" -> Prefix.PLUS;
            default -> Prefix.INVERT;
        };
        // Pasted data is full of negative numbers, and a list of literals is far cheaper than one of expressions.
        if (prefix == Prefix.NEGATE && operand instanceof Literal literal && literal.value() instanceof Number number) {
            return new Literal(span, NumberLiterals.negated(number));
        }
        return new Expr.Unary(span, prefix, operand);
    }

    static Expr literal(Token token) {
        return new Literal(spanOf(token), ((Lexeme) token).value());
    }

    /** A list that the scanner has read whole. Its items have no nodes until they are asked for. */
    static Expr numbers(Token token) {
        Span span = spanOf(token);
        return new Expr.Display(
                span,
                Expr.Container.LIST,
                Lists.transform((List<?>) ((Lexeme) token).value(), number -> new Literal(span, number)));
    }

    /** Strings that stand side by side, as one. */
    static Expr joined(Span span, List<Expr> parts) {
        if (parts.size() == 1 && parts.get(0) instanceof Literal only) {
            return only;
        }
        StringBuilder text = new StringBuilder();
        int byteStrings = 0;
        boolean hasFields = false;
        for (Expr part : parts) {
            if (!(part instanceof Literal literal)) {
                hasFields = true;
            } else if (literal.value() instanceof Bytes bytes) {
                byteStrings++;
                text.append(new String(bytes.array(), ISO_8859_1));
            } else {
                text.append(literal.value());
            }
        }
        if (byteStrings == 0) {
            return hasFields ? new Expr.Formatted(span, parts) : new Literal(span, text.toString());
        } else if (byteStrings < parts.size()) {
            throw span.syntaxError("cannot mix bytes and str literals; put b before all of them, or before none");
        }
        return new Literal(span, Bytes.wrap(text.toString().getBytes(ISO_8859_1)));
    }

    /** The text that <code>{x = }</code> shows before its value. */
    Expr echoed(Token brace) {
        Span opening = spanOf(brace);
        Span text = opening.source()
                .span(
                        /* start= */ opening.end(),
                        /* end= */ spanOf(getCurrentToken()).start());
        return new Literal(text, text.text());
    }

    static Expr field(Span span, Expr value, @Nullable String conversion, boolean reprByDefault, List<Expr> spec) {
        if (conversion != null && !List.of("r", "s", "a").contains(conversion)) {
            throw span.syntaxError("f-string: what follows '!' must be r, s or a");
        }
        return new Expr.Field(
                span,
                value,
                conversion != null ? conversion : reprByDefault ? "r" : "",
                new Expr.Formatted(span, spec));
    }
}
