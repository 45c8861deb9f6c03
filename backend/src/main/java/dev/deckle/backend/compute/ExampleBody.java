package dev.deckle.backend.compute;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.json.ValueWriter;
import dev.deckle.library.Library;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import dev.deckle.syntax.Expr;
import dev.deckle.syntax.Program;
import dev.deckle.syntax.Source;
import dev.deckle.syntax.Stmt;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a name's example, which is code, into the body of a request that makes the same call. */
final class ExampleBody {
    private static final int LONGEST = 2000;

    private final Entry entry;
    private final Interpreter interpreter = new Interpreter(Library.standard());

    private ExampleBody(Entry entry) {
        this.entry = entry;
    }

    /** Its JSON, unless the example has no plain call, or one that JSON cannot carry. */
    static Optional<String> of(Entry entry) {
        try {
            return Evaluation.run(Limits.personal(), RandomState.seeded(0), new ExampleBody(entry)::find);
        } catch (DeckleException e) {
            return Optional.empty();
        }
    }

    private Optional<String> find() {
        for (Stmt statement :
                Program.parse(new Source("example", entry.example())).body()) {
            Stream<Expr> parts = statement instanceof Stmt.Expression expression
                    ? parts(expression.value())
                    : statement instanceof Stmt.Assign assign ? parts(assign.value()) : Stream.empty();
            Optional<Expr> use = parts.filter(this::isUse).findFirst();
            if (use.isPresent()) {
                return Optional.of(json(arguments(use.get()))).filter(json -> !json.contains("\"kind\":\"object\""));
            }
            interpreter.run("example", statement.span().text());
        }
        return Optional.empty();
    }

    /** The expression and, outermost first, those in it that may be calls. */
    private static Stream<Expr> parts(Expr whole) {
        Stream<Expr> inner = Stream.empty();
        if (whole instanceof Expr.Call call) {
            inner = Stream.concat(Stream.of(call.callee()), call.arguments().stream());
        } else if (whole instanceof Expr.Attribute attribute) {
            inner = Stream.of(attribute.owner());
        } else if (whole instanceof Expr.Display display) {
            inner = display.items().stream();
        }
        return Stream.concat(Stream.of(whole), inner.flatMap(ExampleBody::parts));
    }

    private boolean isUse(Expr part) {
        Expr named = part instanceof Expr.Call call ? call.callee() : part;
        String name = named instanceof Expr.Attribute attribute
                ? attribute.name()
                : named.span().text();
        return (part instanceof Expr.Call || entry.kind() == Entry.Kind.PROPERTY)
                && Stream.concat(Stream.of(entry.name()), entry.aliases().stream())
                        .anyMatch(known -> known.endsWith("." + name));
    }

    /** The code of each argument, by its name. */
    private Map<String, String> arguments(Expr use) {
        Map<String, String> arguments = new LinkedHashMap<>();
        if (entry.hasReceiver()
                && (use instanceof Expr.Call call ? call.callee() : use) instanceof Expr.Attribute member) {
            arguments.put(Operations.SELF, member.owner().span().text());
        }
        List<Expr> given = use instanceof Expr.Call call ? call.arguments() : List.of();
        for (int i = 0; i < given.size(); i++) {
            if (given.get(i) instanceof Expr.Keyword keyword) {
                arguments.put(keyword.name(), keyword.value().span().text());
            } else if (!entry.parameters().get(i).isPositional()) {
                List<Expr> rest = given.subList(i, given.size());
                arguments.put(
                        entry.parameters().get(i).name(),
                        rest.stream().map(item -> item.span().text()).collect(Collectors.joining(", ", "[", "]")));
                break;
            } else {
                arguments.put(
                        entry.parameters().get(i).name(), given.get(i).span().text());
            }
        }
        return arguments;
    }

    private String json(Map<String, String> arguments) {
        return new String(
                ValueWriter.write(LONGEST, out -> {
                    out.json().writeStartObject();
                    arguments.forEach((name, code) -> out.member(name, interpreter.run("example", "(" + code + ")")));
                    out.json().writeEndObject();
                }),
                UTF_8);
    }
}
