package dev.deckle.benchmarks;

import com.google.common.collect.Lists;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.library.Library;
import dev.deckle.syntax.Expr;
import dev.deckle.syntax.Parameter;
import dev.deckle.syntax.Program;
import dev.deckle.syntax.Source;
import dev.deckle.syntax.Span;
import dev.deckle.syntax.Stmt;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A name's example with its data made large. Each literal list becomes random values of the same kind, and arguments
 * such as shapes and row splits become what {@code scaling.properties} says. Which shapes go together is not known here,
 * so there are several candidates, the likeliest first.
 */
final class ScaledExample {
    private static final Properties RULES = readRules();
    private static final String KEEP = "_";

    /** A part of the example to replace: by its rule if it has one, or else as a literal of that rank. */
    private record Hole(Span span, Span literal, @Nullable String rule, int rank) {
        Hole(Span span, String rule) {
            this(span, span, rule, 0);
        }
    }

    private final Entry entry;
    private final List<Stmt> statements;
    private final List<Hole> holes = new ArrayList<>();

    ScaledExample(Entry entry) {
        this.entry = entry;
        this.statements = Program.parse(new Source("example", entry.example())).body();
        for (Stmt statement : statements) {
            if (statement instanceof Stmt.Assign assign) {
                findHoles(assign.value());
            } else if (statement instanceof Stmt.Expression expression) {
                findHoles(expression.value());
            }
        }
    }

    private static Properties readRules() {
        try {
            Properties rules = new Properties();
            rules.load(new StringReader(Inputs.resource("scaling.properties")));
            return rules;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** None, if the example has no data. */
    List<Workload> candidates() {
        if (holes.isEmpty()) {
            return List.of();
        }
        boolean ofVectors = holes.stream().noneMatch(hole -> hole.rank > 1);
        List<String> shapes = ofVectors ? List.of("vector(_)", "vector(_, side)") : List.of("table(_)", "square(_)");
        return shapes.stream()
                .flatMap(shape -> Lists.cartesianProduct(choices(shape)).stream())
                .flatMap(this::workloads)
                .distinct()
                .toList();
    }

    /** For each hole, what may fill it. The first literal of the highest rank takes {@code shape}. */
    private List<List<String>> choices(String shape) {
        int rank = holes.stream().mapToInt(Hole::rank).max().orElseThrow();
        Hole leader =
                holes.stream().filter(hole -> hole.rank == rank).findFirst().orElseThrow();
        String wrapper = entry.isPython() ? "as_python(%s)" : entry.example().contains("np.") ? "as_numpy(%s)" : "%s";
        String alongside = shape.startsWith("table") ? "vector(_, rows)" : "vector(_, side)";
        return Lists.transform(holes, hole -> {
            if (hole.rule != null) {
                return List.of(hole.rule);
            } else if (hole.equals(leader)) {
                return List.of(wrapper.formatted(shape));
            }
            return Stream.of(hole.rank < rank ? alongside : shape, shape, KEEP)
                    .distinct()
                    .map(choice -> choice.equals(KEEP) ? choice : wrapper.formatted(choice))
                    .toList();
        });
    }

    /** The name's own call where that is the example's last step, and then the whole example. */
    private Stream<Workload> workloads(List<String> fillings) {
        StringBuilder data = new StringBuilder();
        for (int i = 0; i < holes.size(); i++) {
            String original = Matcher.quoteReplacement(holes.get(i).literal.text());
            data.append("data%d = %s\n".formatted(i, fillings.get(i).replaceAll("\\b_\\b", original)));
        }
        Span last = statements.get(statements.size() - 1).span();
        String before = filled(0, last.start());
        Workload whole = new Workload(data.toString(), before + filled(last));
        if (!(statements.get(statements.size() - 1) instanceof Stmt.Expression step)) {
            return Stream.of(whole);
        } else if (step.value() instanceof Expr.Call call && isOwn(call.callee())) {
            String arguments = filled(call.callee().span().end(), last.end());
            String setup = "%s%sf = %s\nargs, kwargs = (lambda *a, **k: (a, k))%s"
                    .formatted(data, before, filled(call.callee().span()), arguments);
            return Stream.of(new Workload(setup, "drain(f(*args, **kwargs))"), whole);
        } else if (step.value() instanceof Expr.Attribute property && isOwn(property)) {
            String setup = data + before + "owner = " + filled(property.owner().span());
            return Stream.of(new Workload(setup, "owner." + property.name()));
        }
        return Stream.of(whole);
    }

    private boolean isOwn(Expr callee) {
        return lastName(callee).equals(entry.simpleName());
    }

    private static String lastName(Expr callee) {
        return callee instanceof Expr.Attribute attribute
                ? attribute.name()
                : callee.span().text();
    }

    private String filled(Span span) {
        return filled(span.start(), span.end());
    }

    private String filled(int start, int end) {
        StringBuilder text = new StringBuilder(entry.example().substring(start, end));
        for (int i = holes.size() - 1; i >= 0; i--) {
            Span hole = holes.get(i).span;
            if (hole.start() >= start && hole.end() <= end) {
                text.replace(hole.start() - start, hole.end() - start, "data" + i);
            }
        }
        return text.toString();
    }

    private void findHoles(Expr expr) {
        if (expr instanceof Expr.Call call) {
            findHolesIn(call);
        } else if (expr instanceof Expr.Attribute attribute) {
            if (attribute.owner() instanceof Expr.Literal text) {
                holes.add(new Hole(text.span(), "_ * (n // len(_))"));
            }
            findHoles(attribute.owner());
        } else if (expr instanceof Expr.Subscript subscript) {
            findHoles(subscript.container());
        } else if (expr instanceof Expr.KeyValue pair) {
            findHoles(pair.value());
        } else if (rankOf(expr) > 0) {
            holes.add(new Hole(expr.span(), expr.span(), null, rankOf(expr)));
        } else if (expr instanceof Expr.Display display) {
            display.items().forEach(this::findHoles);
        }
    }

    private void findHolesIn(Expr.Call call) {
        String callee = isOwn(call.callee()) ? "" : call.callee().span().text();
        if (callee.matches("tf(\\.ragged)?\\.constant|np\\.array")) {
            Expr literal = call.arguments().get(0);
            if (rankOf(literal) > 0) {
                holes.add(new Hole(call.span(), literal.span(), null, rankOf(literal)));
            }
        } else if (callee.matches("tf\\.range|np\\.arange")) {
            holes.add(new Hole(call.span(), callee + "(n)"));
        } else if (!callee.matches(".*(Spec|TensorShape)")) {
            findHolesInArguments(call);
        }
    }

    private void findHolesInArguments(Expr.Call call) {
        String function = lastName(call.callee());
        findHoles(call.callee());
        List<Parameter> parameters = parametersOf(call);
        for (int i = 0; i < call.arguments().size(); i++) {
            Expr argument = call.arguments().get(i);
            String name = parameters.isEmpty()
                    ? ""
                    : parameters.get(Math.min(i, parameters.size() - 1)).name();
            if (argument instanceof Expr.Keyword keyword) {
                name = keyword.name();
                argument = keyword.value();
            }
            String rule = RULES.getProperty(function + "." + name, RULES.getProperty(name));
            if (rule == null || argument instanceof Expr.Call) {
                findHoles(argument);
            } else if (!rule.equals(KEEP)) {
                holes.add(new Hole(argument.span(), rule));
            }
        }
    }

    private List<Parameter> parametersOf(Expr.Call call) {
        if (isOwn(call.callee())) {
            return entry.parameters();
        }
        boolean isMethod = call.callee() instanceof Expr.Attribute member && member.owner() instanceof Expr.Call;
        String ending =
                "." + (isMethod ? lastName(call.callee()) : call.callee().span().text());
        return Library.standard().entries().stream()
                .filter(other -> ("." + other.name()).endsWith(ending) && other.hasReceiver() == isMethod)
                .findFirst()
                .map(Entry::parameters)
                .orElse(List.of());
    }

    /** The depth of a list of literals: 0 for a literal itself, and -1 for anything else. */
    private static int rankOf(Expr expr) {
        if (expr instanceof Expr.Display list && list.span().text().startsWith("[")) {
            List<Integer> ranks = Lists.transform(list.items(), ScaledExample::rankOf);
            return ranks.contains(-1) ? -1 : 1 + ranks.stream().reduce(0, Math::max);
        }
        return expr instanceof Expr.Literal || expr.span().text().matches("-[\\d.]+|\\w+\\.(inf|nan)") ? 0 : -1;
    }
}
