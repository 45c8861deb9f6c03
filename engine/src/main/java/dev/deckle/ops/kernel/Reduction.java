package dev.deckle.ops.kernel;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Spans;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.UnaryOperator;

/**
 * The primitive that combines the elements which an index map sends to one place. Totals are kept in 64 bits, and the
 * order of combining depends on the input alone, never on the number of threads.
 */
public final class Reduction {
    private static final int MAX_PARTS = 64;

    private Reduction() {}

    /** Adds up along {@code map}. This and {@link Moves#take} are each other's gradients. */
    public static Tensor sum(Tensor x, IndexMap map, Shape shape) {
        return map.isIdentity(shape.size()) ? Moves.reshape(x, shape) : sum(x, map, shape, x.dtype());
    }

    /** As {@link #sum(Tensor, IndexMap, Shape)}, with the totals as {@code dtype}. */
    public static Tensor sum(Tensor x, IndexMap map, Shape shape, DType dtype) {
        Tensor totals = Tensor.of(
                shape, totals(Reducer.SUM, x.buffer(), map, shape.size()).as(dtype));
        return record(
                Reducer.SUM, totals, x, map, upstream -> Moves.take(Moves.cast(upstream, x.dtype()), map, x.shape()));
    }

    /** The totals, as float64 or int64. */
    static Buffer totals(Reducer reducer, Buffer values, IndexMap map, int size) {
        Buffer totals = cleared(reducer, values.dtype(), size);
        int count = map.size();
        int parts = (int) Math.min(Math.min(MAX_PARTS, count / Parallel.GRAIN), count / (8L * size + 1));
        RowPartition shortRows = map.shortSegments();
        if (parts > 1) {
            foldInParts(reducer, values, map, totals, parts);
        } else if (shortRows != null && values.dtype().isFloating()) {
            foldShortRows(reducer, values, shortRows, totals);
        } else {
            inWholeGroups(map, (from, to) -> fold(reducer, values, map, from, to, totals));
        }
        return totals;
    }

    /** Covers the elements so that one thread, in order, sees all that {@code map} sends to one place. */
    public static void inWholeGroups(IndexMap map, Parallel.Chunk pass) {
        int count = map.size();
        if (map.isSegmented()) {
            Parallel.forChunks(count, (from, to) -> pass.run(map.runBoundaryFrom(from), map.runBoundaryFrom(to)));
            return;
        }
        Budget budget = Budget.current();
        for (int from = 0; from < count; from += Parallel.GRAIN) {
            pass.run(from, Math.min(from + Parallel.GRAIN, count));
            budget.poll(Math.min(Parallel.GRAIN, count));
        }
    }

    /** When there are few totals, each part of the input has its own, and those are combined in order. */
    private static void foldInParts(Reducer reducer, Buffer values, IndexMap map, Buffer totals, int parts) {
        int grain = (map.size() - 1) / parts + 1;
        Buffer[] partials = new Buffer[parts];
        Arrays.setAll(partials, part -> cleared(reducer, values.dtype(), totals.size()));
        Parallel.forChunks(
                map.size(), grain, (from, to) -> fold(reducer, values, map, from, to, partials[from / grain]));
        for (Buffer partial : partials) {
            fold(reducer, partial, IndexMap.line(totals.size(), 0, 1), 0, totals.size(), totals);
        }
    }

    /** Straight from the row splits: listing short rows as spans takes as long as combining them. */
    private static void foldShortRows(Reducer reducer, Buffer values, RowPartition rows, Buffer totals) {
        Folder folder = Folder.of(reducer, values.dtype());
        Parallel.forChunks(rows.nvals(), (from, to) -> {
            int last = to == rows.nvals() ? rows.nrows() : rows.rowOf(to);
            folder.foldShortRows(reducer, values, rows, rows.rowOf(from), last, totals.doubles());
        });
    }

    private static Buffer cleared(Reducer reducer, DType dtype, int size) {
        Buffer totals = Buffer.allocate(dtype.isFloating() ? DType.FLOAT64 : DType.INT64, size);
        reducer.clear(totals, dtype);
        return totals;
    }

    private static void fold(Reducer reducer, Buffer values, IndexMap map, int from, int to, Buffer totals) {
        Folder folder = Folder.of(reducer, values.dtype());
        for (Spans spans = map.spans(from, to); spans.next(); ) {
            if (totals.dtype().isFloating()) {
                folder.foldReals(reducer, values, spans, totals.doubles());
            } else {
                folder.foldIntegers(reducer, values, spans, totals.longs());
            }
        }
    }

    static Tensor record(Reducer reducer, Tensor totals, Tensor x, IndexMap map, UnaryOperator<Tensor> gradient) {
        Rule rule = new Rule() {
            @Override
            public Tensor gradient(int input, Tensor upstream) {
                return gradient.apply(upstream);
            }

            @Override
            public Link link(int input) {
                return new Link(Link.Kind.WRITES, map);
            }
        };
        return Recording.record(reducer.name().toLowerCase(Locale.ROOT), totals, rule, x);
    }
}
