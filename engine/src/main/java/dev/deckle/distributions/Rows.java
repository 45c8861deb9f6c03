package dev.deckle.distributions;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.tensor.DType.FLOAT64;

import dev.deckle.ops.Logic;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Parallel;
import dev.deckle.runtime.RandomState;
import dev.deckle.special.Draws;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Spans;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Runs a function over the vectors along the last axis of some operands, on all cores and unseen by any tape. */
public final class Rows {
    /** About this many elements share a chunk and its random stream. Changing it changes what every seed gives. */
    private static final int CHUNK = 1 << 13;

    private final Shape shape;
    private final RowPartition rows;
    private final List<Tensor> operands;
    private final List<IndexMap> maps;

    /** A function of one row, which is {@code from <= i < to} in each operand's array. The arrays are its own copies. */
    public interface Summary {
        double of(double[][] operands, int from, int to);
    }

    /** Writes a result for each element of one row. */
    interface Mapper {
        void map(double[][] operands, int from, int to, double[] results);
    }

    /** Draws one row into {@code results}. */
    public interface Sampler {
        void draw(Draws draws, double[][] operands, int from, int to, double[] results);
    }

    /** The operands broadcast to {@code shape}. */
    public Rows(Shape shape, Tensor... operands) {
        this.shape = shape;
        rows = shape.level(shape.rank() - 1);
        this.operands = List.of(operands);
        maps = this.operands.stream().map(x -> Broadcast.map(x.shape(), shape)).toList();
    }

    /**
     * Each row's log probability. A tape sees {@code formula} in its place, which has the same gradients but may lose digits
     * and knows nothing of the support.
     */
    public Term logProbs(Summary exact, Supplier<Term> formula) {
        Buffer results = Buffer.allocate(FLOAT64, rows.nrows());
        double[] each = results.doubles();
        Parallel.forChunks(rows.nrows(), grain(), (first, last) -> {
            double[][] values = load(first, last);
            int offset = rows.start(first);
            for (int row = first; row < last; row++) {
                each[row] = exact.of(values, rows.start(row) - offset, rows.start(row + 1) - offset);
            }
        });
        Tensor values = Tensor.of(Batches.without(shape, 1), results);
        return Recording.recorders().isEmpty()
                ? new Term(values)
                : where(Logic.isFinite(values), formula.get(), 0).withValue(values);
    }

    public Tensor draw(DType dtype, long seed, Sampler sampler) {
        return fill(dtype, chunk -> {
            Draws draws = new Draws(RandomState.stream(RandomState.split(seed, chunk)));
            return (values, from, to, drawn) -> sampler.draw(draws, values, from, to, drawn);
        });
    }

    Tensor map(Mapper mapper) {
        return fill(FLOAT64, chunk -> mapper);
    }

    private Tensor fill(DType dtype, IntFunction<Mapper> forChunk) {
        Buffer results = Buffer.allocate(dtype, shape.size());
        int grain = grain();
        Parallel.forChunks(rows.nrows(), grain, (first, last) -> {
            Mapper mapper = forChunk.apply(first / grain);
            double[][] values = load(first, last);
            int offset = rows.start(first);
            double[] made = new double[rows.start(last) - offset];
            for (int row = first; row < last; row++) {
                mapper.map(values, rows.start(row) - offset, rows.start(row + 1) - offset, made);
            }
            Buffer.wrap(made).copyTo(0, results, offset, made.length);
        });
        return Tensor.of(shape, results);
    }

    private int grain() {
        int longest = Math.max(rows.maxLength(), 1);
        if (longest > CHUNK) {
            Budget.current().charge((operands.size() + 2L) * Double.BYTES * longest);
        }
        return Math.max(CHUNK / longest, 1);
    }

    private double[][] load(int first, int last) {
        int from = rows.start(first);
        int to = rows.start(last);
        double[][] values = new double[operands.size()][to - from];
        for (int i = 0; i < values.length; i++) {
            Buffer source = operands.get(i).buffer();
            Buffer target = Buffer.wrap(values[i]);
            if (maps.get(i).isIdentity(source.size())) {
                source.copyTo(from, target, 0, to - from);
            } else {
                for (Spans spans = maps.get(i).spans(from, to); spans.next(); ) {
                    source.gatherTo(spans, target, spans.from() - from);
                }
            }
        }
        return values;
    }
}
