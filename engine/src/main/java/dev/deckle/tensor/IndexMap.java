package dev.deckle.tensor;

import static java.util.Objects.requireNonNull;

import dev.deckle.runtime.Parallel;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Says, for each element of one buffer, which element of another (its target) it goes with. Read along it and it
 * gathers, slices or broadcasts; write along it and it pads, concatenates or reduces; each is the other's gradient.
 *
 * <p>It is stored as runs of items. The items of run {@code i} map to {@code start(i)}, then on by {@code step}, and an
 * item is {@code width} adjacent elements. So a broadcast scalar or a copied row needs no index for each element.
 *
 * <p>A map is built from the outside in: it starts at {@link #ROOT} and descends one dimension at a time.
 */
public final class IndexMap {
    /** The whole of one tensor goes with the whole of the other. */
    public static final IndexMap ROOT = line(1, 0, 1);

    private static final RowPartition ONE_EACH = RowPartition.uniform(Sizes.MAX_ELEMENTS, 1);

    private final RowPartition runs;
    /** When null, run {@code i} starts at {@code base + i * stride}. */
    private final int @Nullable [] starts;

    private final int base;
    private final int stride;
    private final int step;
    private final int width;

    private IndexMap(RowPartition runs, int @Nullable [] starts, int base, int stride, int step, int width) {
        this.runs = runs;
        this.starts = starts;
        this.base = base;
        this.stride = stride;
        this.step = step;
        this.width = width;
    }

    /** Item {@code i} of {@code count} goes with {@code start + i * step}. */
    public static IndexMap line(int count, int start, int step) {
        return new IndexMap(RowPartition.uniform(1, count), null, start, 0, count == 1 ? 1 : step, 1);
    }

    /** Item {@code i} goes with {@code targets[i]}. */
    public static IndexMap of(int[] targets) {
        return ofRuns(RowPartition.uniform(targets.length, 1), targets, 1);
    }

    /** The items of row {@code i} go with {@code starts[i]}, then on by {@code step}. */
    public static IndexMap ofRuns(RowPartition runs, int[] starts, int step) {
        return runs.nrows() == 1 ? line(runs.nvals(), starts[0], step) : new IndexMap(runs, starts, 0, 0, step, 1);
    }

    private static IndexMap evenlySpaced(RowPartition runs, int base, int stride, int step) {
        if (runs.nrows() == 1 || (stride == 0 && step == 0)) {
            return line(runs.nvals(), base, step);
        }
        return runs.uniformLength() == 1
                ? line(runs.nrows(), base, stride)
                : new IndexMap(runs, null, base, stride, step, 1);
    }

    /**
     * One dimension down. Each item here is a row of {@code rows}, and its target is a row of {@code targetRows}; the
     * row's values go with that row's, from {@code offset} on by {@code innerStep}.
     */
    public IndexMap descend(RowPartition rows, RowPartition targetRows, int offset, int innerStep) {
        int length = targetRows.uniformLength();
        if (isLine() && length >= 0) {
            return evenlySpaced(rows, base * length + offset, step * length, innerStep);
        }
        if (step == 0 && innerStep == 0) {
            return starts == null && length >= 0
                    ? evenlySpaced(runs.compose(rows), base * length + offset, stride * length, 0)
                    : withRuns(runs.compose(rows), start -> targetRows.start(start) + offset);
        }
        int[] targets = targets();
        Parallel.forChunks(targets.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                targets[i] = targetRows.start(targets[i]) + offset;
            }
        });
        return ofRuns(rows, targets, innerStep);
    }

    /** One dimension down on this side alone: a row's values go with the row's target, then on by {@code innerStep}. */
    public IndexMap advance(RowPartition rows, int innerStep) {
        return descend(rows, ONE_EACH, 0, innerStep);
    }

    /** As {@link #descend}, where each row is as long as its target, so that adjacent rows stay one run. */
    public IndexMap descendWhole(RowPartition rows, RowPartition targetRows) {
        return step == 1 ? withRuns(runs.compose(rows), targetRows::start) : descend(rows, targetRows, 0, 1);
    }

    private IndexMap withRuns(RowPartition newRuns, IntUnaryOperator newStart) {
        int[] newStarts = Sizes.newInts(runs.nrows());
        Parallel.forChunks(newStarts.length, (from, to) -> {
            for (int run = from; run < to; run++) {
                // The start of an empty run may point anywhere.
                newStarts[run] = runs.length(run) == 0 ? 0 : newStart.applyAsInt(start(run));
            }
        });
        return ofRuns(newRuns, newStarts, step);
    }

    /** The rest of the way down, when each item on both sides is {@code elements} adjacent elements. */
    public IndexMap withWidth(int elements) {
        if (elements == 0) {
            return line(0, 0, 1);
        }
        return elements == 1 ? this : new IndexMap(runs, starts, base, stride, step, elements);
    }

    /** A partition with a row for each item here, as long as its target's row in {@code targetRows}. */
    public RowPartition select(RowPartition targetRows) {
        if (targetRows.isUniform()) {
            return RowPartition.uniform(size(), targetRows.uniformLength());
        }
        if (isIdentity(targetRows.nrows())) {
            return targetRows;
        }
        int[] splits = Sizes.newInts(size() + 1L);
        Parallel.forChunks(size(), (from, to) -> {
            expand(from, to, splits, from + 1);
            for (int i = from + 1; i <= to; i++) {
                splits[i] = targetRows.length(splits[i]);
            }
        });
        return RowPartition.accumulate(splits);
    }

    /** The target of every element, in a new array. */
    public int[] targets() {
        int[] targets = Sizes.newInts(size());
        Parallel.forChunks(targets.length, (from, to) -> expand(from, to, targets, from));
        return targets;
    }

    /** Writes the targets of the elements {@code from <= i < to} to {@code out}, from {@code at} on. */
    public void expand(int from, int to, int[] out, int at) {
        if (isListed()) {
            System.arraycopy(requireNonNull(starts), from, out, at, to - from);
            return;
        }
        for (Spans spans = spans(from, to); spans.next(); ) {
            spans.expand(out, at + spans.from() - from);
        }
    }

    public Spans spans(int from, int to) {
        return new Spans(this, from, to);
    }

    /** The number of elements that are mapped. */
    public int size() {
        return runs.nvals() * width;
    }

    /** Whether each of {@code targetSize} elements goes with itself. */
    public boolean isIdentity(int targetSize) {
        return isLine() && base == 0 && step == 1 && size() == targetSize;
    }

    /** Where the targets begin if they are all adjacent and in order, or else -1. */
    public int blockStart() {
        return isLine() && step == 1 ? base * width : -1;
    }

    /** Whether run {@code i} goes wholly with item {@code i}, so that different runs never share a target. */
    public boolean isSegmented() {
        return starts == null && base == 0 && stride == 1 && step == 0;
    }

    /** The rows, when all of row {@code i} goes with element {@code i} and they are short on the whole; or null. */
    public @Nullable RowPartition shortSegments() {
        return isSegmented() && width == 1 && size() < (long) Spans.SHORT_SPAN * runs.nrows() ? runs : null;
    }

    /** The first element at or after {@code element} that begins a run. */
    public int runBoundaryFrom(int element) {
        return element == 0 ? 0 : runs.start(runs.rowOf((element - 1) / width) + 1) * width;
    }

    private boolean isLine() {
        return runs.nrows() == 1 && starts == null;
    }

    /** Whether it stores the target of every element. */
    boolean isListed() {
        return starts != null && width == 1 && runs.uniformLength() == 1;
    }

    boolean hasSpanPerRun() {
        return width == 1 || step == 1;
    }

    int maxSpans() {
        return hasSpanPerRun() ? runs.nrows() : runs.nvals();
    }

    RowPartition runs() {
        return runs;
    }

    int start(int run) {
        return starts == null ? base + run * stride : starts[run];
    }

    int step() {
        return step;
    }

    int width() {
        return width;
    }
}
