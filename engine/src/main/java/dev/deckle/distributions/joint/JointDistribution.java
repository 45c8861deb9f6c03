package dev.deckle.distributions.joint;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static dev.deckle.tensor.DType.FLOAT32;
import static dev.deckle.tensor.DType.FLOAT64;
import static java.lang.Double.NEGATIVE_INFINITY;

import com.google.common.collect.Lists;
import dev.deckle.autodiff.Variable;
import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Term;
import dev.deckle.ops.Index;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.BroadcastMismatch;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.RandomState;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A distribution over several tensors, each of which may depend on others. A value is a list or a map of them, and a part
 * may itself be joint.
 *
 * <pre>{@code
 * JointDistribution model = JointDistribution.sequential(
 *         Maker.of(Gamma.of(2, 0.5)), Maker.given(List.of("rate"), values -> Poisson.of(values.get(0))));
 * Tensor logLikelihood = model.logProb(model.sample(Shape.of(100), 42));
 * }</pre>
 */
public class JointDistribution {
    private final Graph graph;
    private final Dialect dialect;
    private final String name;

    /** The distribution of each part, given the values before it, and those values. */
    public record Run(List<Object> distributions, List<Object> values) {}

    public JointDistribution(Graph graph, Dialect dialect, @Nullable String name) {
        this.graph = graph;
        this.dialect = dialect;
        this.name = name != null ? name : family();
    }

    JointDistribution(JointDistribution original) {
        this(original.graph, original.dialect, original.name);
    }

    public static JointDistribution sequential(Maker... model) {
        return new JointDistribution(Graph.sequential(List.of(model)), Dialect.JAVA, null);
    }

    public static JointDistribution named(Map<String, Maker> model) {
        return new JointDistribution(Graph.named(model), Dialect.JAVA, null);
    }

    public final Graph graph() {
        return graph;
    }

    public final String name() {
        return name;
    }

    public final String family() {
        return graph.named() ? "JointDistributionNamed" : "JointDistributionSequential";
    }

    /** A value, or anything else with an item for each part. */
    public final Object pack(List<?> items) {
        return dialect.container().apply(graph.pack(List.<Object>copyOf(items)));
    }

    /** What it was made from. */
    public final Object model() {
        return pack(Lists.transform(graph.nodes(), node -> node.maker().source()));
    }

    public final Object sample(Shape sampleShape, long seed) {
        return pack(run(sampleShape, seed, null).values());
    }

    /**
     * Draws the parts for which {@code given} has no value. Those that depend on none take the sample shape; the others
     * inherit it as a batch shape.
     */
    public final Run run(Shape sampleShape, long seed, @Nullable Object given) {
        return walk(given, (place, part, value) -> {
            Shape shape = graph.nodes().get(place).parents().isEmpty() ? sampleShape : Shape.SCALAR;
            long own = RandomState.split(seed, place);
            if (part instanceof JointDistribution inner) {
                return inner.pack(inner.run(shape, own, value).values());
            }
            Distribution single = (Distribution) part;
            return value == null ? single.sample(shape, own) : asDrawn(single, value);
        });
    }

    private interface Step {
        Object valueOf(int place, Object part, @Nullable Object given);
    }

    private Run walk(@Nullable Object given, Step step) {
        @Nullable Object[] items = graph.unpack(given);
        Run run = new Run(new ArrayList<>(), new ArrayList<>());
        Budget budget = Budget.current();
        try (Budget.Hold ignored = budget.hold(run)) {
            for (Graph.Node node : graph.nodes()) {
                budget.poll();
                int place = run.values().size();
                try {
                    Object part = node.maker()
                            .make()
                            .apply(node.parents().stream()
                                    .map(run.values()::get)
                                    .toList());
                    if (!(part instanceof Distribution || part instanceof JointDistribution)) {
                        throw TYPE_ERROR.of("its function must return a distribution");
                    }
                    run.distributions().add(part);
                    run.values().add(step.valueOf(place, part, items[place]));
                } catch (DeckleException e) {
                    String where = graph.named() ? "the part '" + node.name() + "'" : "model[" + place + "]";
                    throw e.kind().isCatchable() && e.position() == null ? e.within(where) : e;
                }
            }
        }
        return run;
    }

    /** A given value in the dtype of the part's draws, which is what later parts expect, unless that would cut it. */
    private Tensor asDrawn(Distribution part, Object value) {
        TensorLike numbers = dialect.numbers().apply(value);
        Tensor x = numbers.toTensor();
        if (x.dtype() == part.dtype() || x.dtype().isObject()) {
            return x;
        }
        Tensor converted = Reshaping.cast(x, part.dtype());
        boolean mayRound =
                numbers.isFlexible() && x.dtype().isFloating() && part.dtype().isFloating();
        return mayRound || Checks.firstTrue(Logic.notEqual(Reshaping.cast(converted, x.dtype()), x)) < 0
                ? converted
                : x;
    }

    public final Tensor logProb(Object value) {
        try {
            return sum(leaves(logProbs(value, false).logs));
        } catch (DeckleException e) {
            if (e.kind() != INVALID_ARGUMENT) {
                throw e;
            }
            // An impossible value, such as a negative scale, may be no parameter for a later part. The answer is -inf.
            return sum(leaves(logProbs(value, true).logs));
        }
    }

    /** {@code then} of each part's log probability, in the form of a value. A joint part has one, its sum. */
    public final Object logProbParts(Object value, UnaryOperator<Tensor> then) {
        return pack(logProbs(value, false).logs.items.stream()
                .map(item -> then.apply(item instanceof Results inner ? sum(leaves(inner)) : (Tensor) item))
                .toList());
    }

    /** Results for the parts of a joint distribution, among which are those of the joint ones in it. */
    private record Results(JointDistribution owner, List<Object> items) {}

    private record Scored(Results logs, Object value) {}

    /** With {@code standIns}, later parts get a draw in place of each value that is outside its part's support. */
    private Scored logProbs(Object value, boolean standIns) {
        Results logs = new Results(this, new ArrayList<>());
        Run run = walk(value, (place, part, given) -> {
            if (given == null) {
                throw VALUE_ERROR.of("it has no value; each of the parts %s needs one", graph.names());
            } else if (part instanceof JointDistribution inner) {
                Scored scored = inner.logProbs(given, standIns);
                logs.items().add(scored.logs);
                return scored.value;
            }
            Distribution single = (Distribution) part;
            Tensor log = single.logProb(dialect.numbers().apply(given));
            logs.items().add(log);
            Tensor drawn = asDrawn(single, given);
            return standIns ? possible(single, drawn, log) : drawn;
        });
        return new Scored(logs, pack(run.values()));
    }

    private static Tensor possible(Distribution part, Tensor value, Tensor logProb) {
        Tensor outside =
                Batches.padded(Term.of(logProb), part.eventShape().rank()).isEqualTo(NEGATIVE_INFINITY);
        return Checks.firstTrue(outside) < 0
                ? value
                : Logic.where(outside, part.sample(Shape.SCALAR, 0), Reshaping.cast(value, part.dtype()));
    }

    private static Object map(Results results, UnaryOperator<Object> function) {
        return results.owner.pack(results.items.stream()
                .map(item -> item instanceof Results inner ? map(inner, function) : function.apply(item))
                .toList());
    }

    private static List<Object> leaves(Results results) {
        return results.items.stream()
                .flatMap(item -> item instanceof Results inner ? leaves(inner).stream() : Stream.of(item))
                .toList();
    }

    /** A part outside its support rules the whole out, even beside one of infinite density. */
    private static Tensor sum(List<Object> logs) {
        Term sum = Term.of(0);
        DType dtype = FLOAT32;
        for (Object each : logs) {
            Tensor part = (Tensor) each;
            Term log = Term.of(part);
            dtype = part.dtype() == FLOAT64 ? FLOAT64 : dtype;
            try {
                Tensor never = Logic.or(sum.isEqualTo(NEGATIVE_INFINITY), log.isEqualTo(NEGATIVE_INFINITY));
                sum = where(never, NEGATIVE_INFINITY, sum.plus(log));
            } catch (BroadcastMismatch mismatch) {
                throw mismatch.within(
                        "the parts' results are added up, so their batch shapes must broadcast; tfd.Independent makes"
                                + " batch dimensions into event dimensions");
            }
        }
        return sum.as(dtype);
    }

    /** The parts' distributions in one draw. */
    private Results parts() {
        List<Object> parts = run(Shape.SCALAR, 0, null).distributions();
        return new Results(
                this,
                parts.stream()
                        .map(part -> part instanceof JointDistribution inner ? inner.parts() : part)
                        .toList());
    }

    /** Something that is the same in every draw, such as a shape or a dtype, for each part. */
    public final Object describe(Function<Distribution, Object> property) {
        return map(Recording.unrecorded(this::parts), part -> property.apply((Distribution) part));
    }

    /** The variables of its parts, among them those that a part's function gives it as they are. */
    public final List<Variable> variables() {
        List<Object> parts =
                Recording.unrecorded(() -> run(Shape.SCALAR, 0, null)).distributions();
        List<Graph.Node> nodes = graph.nodes();
        return IntStream.range(0, parts.size())
                .boxed()
                .sorted(Comparator.comparing(
                        (Integer place) -> !nodes.get(place).parents().isEmpty()))
                .flatMap(place -> (parts.get(place) instanceof JointDistribution inner
                                ? inner.variables()
                                : ((Distribution) parts.get(place)).parameters().variables())
                        .stream())
                .distinct()
                .toList();
    }

    /** A slice of the batch of each part that depends on no other; the rest must inherit it from those. */
    public final JointDistribution get(List<Index> indices) {
        JointDistribution sliced = new JointDistribution(
                graph.withRoots(part -> part instanceof JointDistribution inner
                        ? inner.get(indices)
                        : ((Distribution) part).get(indices)),
                dialect,
                name);
        List<Object> before = leaves(Recording.unrecorded(this::parts));
        List<Object> after = leaves(Recording.unrecorded(sliced::parts));
        for (int i = 0; i < before.size(); i++) {
            Distribution part = (Distribution) before.get(i);
            Shape wanted = Recording.unrecorded(() -> part.get(indices)).batchShape();
            Shape found = ((Distribution) after.get(i)).batchShape();
            if (!found.sameRows(wanted)) {
                throw VALUE_ERROR.of(
                        "a slice cannot reach into a function, so its %s would have the batch shape %s and not %s;"
                                + " make the batched values that it uses a tfd.Deterministic part",
                        part.family(), Distribution.bracketed(found), Distribution.bracketed(wanted));
            }
        }
        return sliced;
    }

    private Results independentParts(String wanted) {
        List<Object> parts = new ArrayList<>();
        for (Graph.Node node : graph.nodes()) {
            if (!node.parents().isEmpty()) {
                throw VALUE_ERROR.of(
                        "a joint distribution has a %s only when its parts are independent, but '%s' depends on %s;"
                                + " estimate it from sample(n)",
                        wanted, node.name(), node.maker().arguments());
            }
        }
        for (Object part : run(Shape.SCALAR, 0, null).distributions()) {
            parts.add(part instanceof JointDistribution inner ? inner.independentParts(wanted) : part);
        }
        return new Results(this, parts);
    }

    /** A statistic of each part, which must depend on no other. */
    public final Object statistic(String wanted, Function<Distribution, Tensor> method) {
        return map(independentParts(wanted), part -> method.apply((Distribution) part));
    }

    public final Tensor entropy() {
        return sum(Lists.transform(leaves(independentParts("entropy")), part -> ((Distribution) part).entropy()));
    }

    public final Tensor crossEntropy(JointDistribution other) {
        return sum(List.of(entropy(), klDivergence(other)));
    }

    /** KL(this || other), when the parts of both are independent. */
    public final Tensor klDivergence(JointDistribution other) {
        List<Object> own = independentParts("KL divergence").items();
        List<Object> theirs = other.independentParts("KL divergence").items();
        List<String> names = graph.names();
        if (own.size() != theirs.size()
                || graph.named() != other.graph.named()
                || (graph.named() && !other.graph.names().containsAll(names))) {
            throw VALUE_ERROR.of("one distribution has the parts %s and the other %s", names, other.graph.names());
        }
        @Nullable Object[] matched = graph.unpack(other.graph.pack(theirs));
        List<Object> divergences = new ArrayList<>();
        for (int i = 0; i < own.size(); i++) {
            if (own.get(i) instanceof Distribution from && matched[i] instanceof Distribution to) {
                divergences.add(from.klDivergence(to));
            } else if (own.get(i) instanceof Results from && matched[i] instanceof Results to) {
                divergences.add(from.owner.klDivergence(to.owner));
            } else {
                throw VALUE_ERROR.of("the part '%s' is joint in only one of the distributions", names.get(i));
            }
        }
        return sum(divergences);
    }
}
