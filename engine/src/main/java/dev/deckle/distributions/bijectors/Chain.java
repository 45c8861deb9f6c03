package dev.deckle.distributions.bijectors;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import com.google.common.collect.Lists;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Term;
import dev.deckle.ops.Index;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Bijectors applied one after another, from the last in the list to the first. */
public final class Chain extends Bijector {
    public static final Parameter BIJECTORS = Parameter.option("bijectors", Parameter.Kind.NESTED, null)
            .means("g_i", "the bijectors; the last one is applied first")
            .example("[tfb.Shift(1.0), tfb.Exp()]");
    public static final Family<Chain> FAMILY = declare(
                    Chain.class,
                    Chain::new,
                    "Applies several bijectors in turn, from the last to the first.",
                    "g_1(g_2(\\dots g_n(x)))",
                    BIJECTORS)
            .build();

    /** In the order of the list, which is that of the inverse. */
    private final List<Bijector> links = new ArrayList<>();

    private final int leastRank;
    private final int rankChange;
    private final @Nullable DType dtype;

    private Chain(Parameters parameters) {
        super(parameters);
        for (Object link : parameters.has(BIJECTORS) ? parameters.get(BIJECTORS, List.class) : List.of()) {
            if (!(link instanceof Bijector bijector)) {
                throw TYPE_ERROR.of("Chain's bijectors[%d] must be a bijector, not %s", links.size(), link);
            }
            links.add(bijector);
        }
        int least = 0;
        int change = 0;
        DType common = null;
        for (Bijector link : Lists.reverse(links)) {
            least = Math.max(least, link.forwardMinEventRank() - change);
            change += link.rankChange();
            DType own = link.dtype();
            if (own != null && common != null && own != common) {
                throw TYPE_ERROR.of(
                        "the chain's %s is %s, but a later link is %s; give all one dtype", link.name(), own, common);
            }
            common = own == null ? common : own;
        }
        leastRank = least;
        rankChange = change;
        dtype = common;
    }

    public static Chain of(Bijector... bijectors) {
        return FAMILY.create(List.of(bijectors));
    }

    /** {@code later} after {@code earlier}, with the links of either in its place if it is a chain. */
    public static Chain joining(Bijector later, Bijector earlier, @Nullable String name) {
        List<Bijector> links = Stream.of(later, earlier)
                .flatMap(each -> each instanceof Chain chain ? chain.backwards().stream() : Stream.of(each))
                .toList();
        Budget.current().charge((long) Long.BYTES * links.size());
        return FAMILY.create(links, null, name);
    }

    /** Chains of chains can be exponentially long, so each walk counts against the budget. */
    private List<Bijector> backwards() {
        Budget.current().poll(links.size());
        return links;
    }

    private List<Bijector> forwards() {
        return Lists.reverse(backwards());
    }

    private static <T> T through(List<Bijector> order, T start, BiFunction<Bijector, T, T> step) {
        T value = start;
        for (Bijector link : order) {
            value = step.apply(link, value);
        }
        return value;
    }

    @Override
    String defaultName() {
        String name = backwards().stream().map(Bijector::name).collect(Collectors.joining("_of_", "chain_of_", ""));
        Budget.current().charge(name.length());
        return links.isEmpty() ? "identity" : name;
    }

    @Override
    public Term forward(Term x) {
        return through(forwards(), x, Bijector::forward);
    }

    @Override
    public Term inverse(Term y) {
        return through(backwards(), y, Bijector::inverse);
    }

    @Override
    public Term forwardOrEnd(Term x) {
        return through(forwards(), x, Bijector::forwardOrEnd);
    }

    @Override
    public Term inverseOrEnd(Term y) {
        return through(backwards(), y, Bijector::inverseOrEnd);
    }

    @Override
    Term logSlope(Term x) {
        return forwardLogDet(x, leastRank);
    }

    @Override
    public Term forwardLogDet(Term x, int eventRank) {
        Term sum = Term.of(0);
        for (Bijector link : forwards()) {
            sum = sum.plus(link.forwardLogDet(x, eventRank));
            x = link.forward(x);
            eventRank += link.rankChange();
        }
        return sum;
    }

    @Override
    public Preimage preimage(Term y, int eventRank) {
        Preimage whole = new Preimage(y, Term.of(0), this);
        for (Bijector link : backwards()) {
            Preimage step = link.preimage(whole.x(), eventRank);
            whole = new Preimage(step.x(), whole.logDet().plus(step.logDet()), step.link(), step.linkLogDet());
            eventRank -= link.rankChange();
        }
        return whole;
    }

    @Override
    public Term direction() {
        return through(forwards(), Term.of(1), (link, sign) -> sign.times(link.direction()));
    }

    @Override
    public boolean is(Trait trait) {
        return backwards().stream().allMatch(link -> link.is(trait));
    }

    @Override
    public Bijector withoutShift() {
        return FAMILY.create(backwards().stream().map(Bijector::withoutShift).toList());
    }

    @Override
    public int forwardMinEventRank() {
        return leastRank;
    }

    @Override
    public int inverseMinEventRank() {
        return leastRank + rankChange;
    }

    @Override
    public Shape forwardEventShape(Shape input) {
        return through(forwards(), input, Bijector::forwardEventShape);
    }

    @Override
    public Shape inverseEventShape(Shape output) {
        return through(backwards(), output, Bijector::inverseEventShape);
    }

    @Override
    public void checkEvent(Shape event) {
        for (Bijector link : forwards()) {
            link.checkEvent(event);
            event = link.forwardEventShape(event);
        }
    }

    @Override
    public @Nullable DType dtype() {
        return dtype;
    }

    @Override
    public Shape batchShape(int eventRank) {
        Shape batch = Shape.SCALAR;
        for (Bijector link : forwards()) {
            batch = Broadcast.shape(batch, link.batchShape(eventRank));
            eventRank += link.rankChange();
        }
        return batch;
    }

    @Override
    public Bijector slice(Shape batch, List<Index> indices, int eventRank) {
        List<Bijector> sliced = new ArrayList<>();
        for (Bijector link : forwards()) {
            sliced.add(link.slice(batch, indices, eventRank));
            eventRank += link.rankChange();
        }
        return FAMILY.create(List.copyOf(Lists.reverse(sliced)));
    }
}
