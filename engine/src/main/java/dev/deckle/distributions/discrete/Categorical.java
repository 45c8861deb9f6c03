package dev.deckle.distributions.discrete;

import static dev.deckle.distributions.Term.where;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;

import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Classes;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Answers;
import dev.deckle.distributions.scalar.Sweep;
import dev.deckle.ops.Analytic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Extremes;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Scans;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.ops.random.ClassDraws;
import dev.deckle.runtime.Parallel;
import dev.deckle.special.Tail;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The distribution of a class's index. The parameters may be ragged, with a different number of classes in each row. */
public final class Categorical extends Distribution {
    public static final Family<Categorical> FAMILY = Family.named("Categorical", Categorical.class, Categorical::new)
            .models("One choice among several classes, given by its index, such as the roll of a loaded die.")
            .formula("p_k")
            .support(Support.discrete("0, 1, ..., classes - 1", "k \\in \\{0, 1, \\dots, K-1\\}"))
            .parameters(Classes.LOGITS, Classes.PROBS, Parameter.DTYPE, Parameter.FORCE_ZERO)
            .either(Classes.PROBS, Classes.LOGITS)
            .check(Classes::check)
            .check(parameters -> Checks.dtypeHolds(parameters, rows(parameters).maxLength() - 1))
            .fits(observed -> Map.of(Classes.PROBS, observed.within(Range.COUNT).frequencies()))
            .build();

    /** Below this log probability, a sum of probabilities has underflowed or lost digits. */
    private static final double UNDERFLOW = -700;

    private Categorical(Parameters parameters) {
        super(parameters);
    }

    public static Categorical ofProbs(TensorLike probs) {
        return FAMILY.create(null, probs);
    }

    public static Categorical ofLogits(TensorLike logits) {
        return FAMILY.create(logits);
    }

    @Override
    protected Tensor accept(TensorLike value) {
        return acceptKeepingIntegers(value);
    }

    @Override
    protected Tensor computeLogProb(Tensor x) {
        Parameters now = parameters().read();
        boolean fewPoints =
                Broadcast.shape(x.shape(), batchShape()).size() < rows(now).nvals();
        if (fewPoints && now.has(Classes.PROBS) && Recording.recorders().isEmpty()) {
            return new Term(lookUp(x, Classes.probs(now).tensor(), 0, 0, false))
                    .log()
                    .as(floatDType());
        }
        return massAt(x, Classes.logProbs(now), NEGATIVE_INFINITY);
    }

    @Override
    protected Tensor computeProb(Tensor x) {
        return massAt(x, Classes.probs(parameters().read()), 0);
    }

    private Tensor massAt(Tensor x, Term table, double outside) {
        return lookUp(x, table.as(floatDType()), outside, outside, false);
    }

    @Override
    protected Tensor computeTail(Tensor x, Tail tail) {
        Parameters now = parameters().read();
        Term probs = Classes.probs(now);
        Term own = cumulated(probs, tail);
        Term other = cumulated(probs, tail.mirror());
        Term table = tail.isLog()
                ? where(
                        own.isBelow(0.5),
                        logOfSmall(own, Classes.logProbs(now), tail),
                        other.negate().log1p())
                : where(own.isBelow(0.5), own, other.complement());
        return lookUp(x, table.as(floatDType()), tail.ofLower(0), tail.ofUpper(0), true);
    }

    private static Term cumulated(Term probs, Tail tail) {
        return probs.map(p -> Scans.cumsum(p, -1, !tail.isLower(), !tail.isLower()));
    }

    /** The log of a running sum. If a class has underflowed, it is summed in logs, doubling its reach at each step. */
    private Term logOfSmall(Term sums, Term logProbs, Tail tail) {
        if (Checks.firstTrue(Logic.and(logProbs.isBelow(UNDERFLOW), logProbs.isAbove(NEGATIVE_INFINITY))) < 0) {
            return sums.log();
        }
        Tensor logs = tail.isLower() ? logProbs.tensor() : shifted(logProbs.tensor(), 1);
        int most = rows(parameters()).maxLength();
        for (int reach = 1; reach < most; reach *= 2) {
            logs = Analytic.logAddExp(logs, shifted(logs, tail.isLower() ? -reach : reach));
        }
        return new Term(logs);
    }

    /** For each class, the value {@code by} classes on in its row, or -inf past the row's end. */
    private Tensor shifted(Tensor table, int by) {
        RowPartition rows = rows(parameters());
        int[] sources = Sizes.newInts(table.size());
        for (int row = 0; row < rows.nrows(); row++) {
            for (int i = rows.start(row); i < rows.start(row + 1); i++) {
                sources[i] = i + by >= rows.start(row) && i + by < rows.start(row + 1) ? i + by : table.size();
            }
        }
        return Moves.take(followedBy(table, NEGATIVE_INFINITY), IndexMap.of(sources), table.shape());
    }

    /** The entry for each value's class; a {@code step} function has that of the class below at a fraction. */
    private Tensor lookUp(Tensor x, Tensor table, double below, double above, boolean step) {
        RowPartition rows = rows(parameters());
        Shape shape = Broadcast.shape(x.shape(), batchShape());
        Buffer values = Recording.unrecorded(() -> expand(x, shape)).buffer();
        IndexMap members = Broadcast.map(batchShape(), shape);
        int extras = rows.nvals();
        int[] places = Sizes.newInts(shape.size());
        Parallel.forChunks(places.length, (from, to) -> {
            members.expand(from, to, places, from);
            for (int i = from; i < to; i++) {
                double k = values.getDouble(i);
                boolean isClass = k >= 0 && k < rows.length(places[i]) && (step || k == (int) k);
                places[i] = isClass ? rows.start(places[i]) + (int) k : extras + (k < 0 ? 0 : k >= 0 ? 1 : 2);
            }
        });
        return Moves.take(followedBy(table, below, above, NaN), IndexMap.of(places), shape);
    }

    private static Tensor followedBy(Tensor table, double... more) {
        return Joining.concat(
                List.of(
                        Moves.reshape(table, Shape.of(table.size())),
                        Reshaping.cast(Tensor.vector(more), table.dtype())),
                0);
    }

    @Override
    protected Tensor computeQuantile(Tensor probability) {

        RowPartition rows = rows(parameters());
        return Recording.unrecorded(() -> {
            Term probs = Classes.probs(parameters().read());
            double[] lower = cumulated(probs, Tail.LOWER).tensor().buffer().doubles();
            double[] upper = cumulated(probs, Tail.UPPER).tensor().buffer().doubles();
            DType given = floatDType();
            IntFunction<Answers> quantiles = row -> {
                ClassLaw law = new ClassLaw(lower, upper, rows.start(row), rows.length(row));
                return p -> law.quantile(p, given);
            };
            return Sweep.ask(batchShape(), quantiles, Checks.probabilities(probability), dtype(), Parallel.GRAIN);
        });
    }

    @Override
    protected Tensor computeSample(Shape sampleShape, long seed) {
        return Recording.unrecorded(() -> ClassDraws.of(
                Classes.probs(parameters().read()).tensor(), batchShape(), withBatch(sampleShape), dtype(), seed));
    }

    @Override
    protected Tensor computeMean() {
        Term probs = Classes.probs(parameters().read());
        return Classes.sum(probs.times(indices(probs))).as(floatDType());
    }

    @Override
    protected Tensor computeVariance() {
        Term probs = Classes.probs(parameters().read());
        Term mean = probs.times(indices(probs)).map(x -> Reductions.sum(x, Axes.LAST.keepDims()));
        return Classes.sum(probs.times(indices(probs).minus(mean).square())).as(floatDType());
    }

    @Override
    protected Tensor computeMode() {
        Parameters now = parameters().read();
        return Reshaping.cast(Extremes.argmax(now.tensor(Classes.given(now)), -1), dtype());
    }

    @Override
    protected Tensor computeEntropy() {
        return Classes.entropy(parameters().read()).as(floatDType());
    }

    @Override
    protected @Nullable Tensor computeKl(Distribution other) {
        return other instanceof Categorical
                ? Classes.divergence(parameters().read(), other.parameters().read())
                        .as(floatDType())
                : null;
    }

    private static Term indices(Term perClass) {
        return Term.of(
                Creation.positions(perClass.tensor().shape(), perClass.tensor().rank() - 1));
    }

    /** A row of classes for each member of the batch. */
    private static RowPartition rows(Parameters parameters) {
        Shape shape = parameters.shapeOf(Classes.given(parameters));
        return shape.level(shape.rank() - 1);
    }
}
