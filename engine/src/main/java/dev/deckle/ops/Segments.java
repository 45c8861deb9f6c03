package dev.deckle.ops;

import static dev.deckle.ops.Reshaping.cast;
import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Grouping;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.ops.kernel.Reduction;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reductions over the items that share a segment id. */
public final class Segments {
    private Segments() {}

    /** For ids that never decrease. A segment with no items gives 0, or 1 for a product. */
    public static Tensor sorted(Statistic statistic, Tensor data, Tensor ids) {
        DTypes.requireInteger("segment_ids", ids);
        if (ids.rank() != 1) {
            throw INVALID_ARGUMENT.of("segment_ids must be a vector, but it has the shape %s", ids.shape());
        }
        Buffer values = ids.buffer();
        for (int i = 1; i < values.size(); i++) {
            if (values.getLong(i) < values.getLong(i - 1)) {
                throw INVALID_ARGUMENT.of(
                        "segment_ids[%d] = %d is less than segment_ids[%d] = %d; sort them, or use the unsorted_segment"
                                + " op",
                        i, values.getLong(i), i - 1, values.getLong(i - 1));
            }
        }
        long last = ids.size() == 0 ? -1 : Math.max(values.getLong(ids.size() - 1), 0);
        Grouping groups = group(data, ids, Sizes.checked(last) + 1);
        Tensor result = statistic.of(data, groups);
        boolean hasIdentity = statistic == Statistic.SUM || statistic == Statistic.PROD;
        return hasIdentity ? result : whereEmpty(groups, result.like(0), result);
    }

    /** For ids in any order. Items with a negative id are left out. */
    public static Tensor unsorted(Statistic statistic, Tensor data, Tensor ids, int segments) {
        DTypes.requireInteger("segment_ids", ids);
        if (ids.rank() == 0) {
            return unsorted(statistic, Reshaping.expandDims(data, 0), Reshaping.expandDims(ids, 0), segments);
        } else if (ids.size() > 0 && Reductions.min(ids, Axes.ALL).buffer().getLong(0) < 0) {
            Tensor kept = Logic.greaterEqual(ids, ids.like(0));
            return reduce(
                    statistic, Masking.booleanMask(data, kept, 0), Masking.booleanMask(ids, kept, 0), segments, data);
        }
        return reduce(statistic, data, ids, segments, data);
    }

    /**
     * How often each integer from 0 up to {@code bins} comes, as int32, or the sum of its weights. Greater ones are left
     * out. With {@code byRow}, each innermost row is counted by itself.
     */
    public static Tensor bincount(Tensor ids, @Nullable Tensor weights, int bins, boolean byRow) {
        DTypes.requireInteger("bincount", ids);
        if (weights != null) {
            DTypes.requireNumeric("bincount's weights argument", weights);
        }
        if (weights != null && !weights.shape().sameRows(ids.shape())) {
            throw INVALID_ARGUMENT.of(
                    "the weights have the shape %s, but the values to count have %s; each needs one",
                    weights.shape(), ids.shape());
        }
        int last = byRow ? ids.shape().axis(-1) : 0;
        Shape outer = byRow ? ids.shape().prefix(last) : Shape.SCALAR;
        RowPartition rows = byRow ? ids.shape().level(last) : RowPartition.uniform(1, ids.size());
        Shape shape = outer.append(bins);
        int[] places = Sizes.newInts(ids.size());
        for (int row = 0, i = 0; row < rows.nrows(); row++) {
            for (int end = rows.start(row + 1); i < end; i++) {
                long id = ids.buffer().getLong(i);
                if (id < 0) {
                    throw INVALID_ARGUMENT.of(
                            "bincount counts integers that are 0 or more, but the one at %s is %d",
                            Arrays.toString(ids.shape().indexOf(i, ids.rank())), id);
                }
                // One more bin, at the very end, takes what is left out.
                places[i] = id < bins ? row * bins + (int) id : shape.size();
            }
        }
        Shape all = Shape.of(shape.size() + 1);
        Tensor totals = weights == null ? tally(places, all) : Reduction.sum(weights, IndexMap.of(places), all);
        return Moves.take(totals, IndexMap.line(shape.size(), 0, 1), shape);
    }

    private static Tensor tally(int[] places, Shape shape) {
        int[] counts = Sizes.newInts(shape.size());
        for (int place : places) {
            counts[place]++;
        }
        return Tensor.of(shape, Buffer.wrap(counts));
    }

    private static Tensor reduce(Statistic statistic, Tensor data, Tensor ids, int segments, Tensor original) {
        Grouping groups = group(data, ids, segments);
        DType dtype = data.dtype();
        if (statistic == Statistic.MEAN) {
            DTypes.requireNumeric("unsorted_segment_mean", data);
            Tensor mean = cast(Statistic.mean(data, groups), dtype.isFloating() ? dtype : DType.FLOAT64);
            return original.isRagged() ? mean : whereEmpty(groups, mean.like(0), mean);
        }
        Tensor result = statistic.of(data, groups);
        if (dtype.isFloating() && (statistic == Statistic.MIN || statistic == Statistic.MAX)) {
            return whereEmpty(
                    groups, data.like(statistic == Statistic.MIN ? dtype.maxFinite() : -dtype.maxFinite()), result);
        }
        return result;
    }

    /** The items of {@code data} that share each id. */
    public static Grouping group(Tensor data, Tensor ids, int segments) {
        if (segments < 0) {
            throw INVALID_ARGUMENT.of("num_segments = %d is negative", segments);
        }
        Gathering.requireSameOuterRows("data", data.shape(), "segment_ids", ids.shape(), ids.rank());
        return Grouping.bySegment(data.shape(), ids.rank(), checkedIds("segment_ids", ids, segments), segments);
    }

    private static Tensor whereEmpty(Grouping groups, Tensor value, Tensor result) {
        Tensor counts = groups.counts();
        return Logic.where(Logic.equal(counts, counts.like(0)), value, result);
    }

    /** The ids, each checked to be from 0 up to {@code count}. */
    static int[] checkedIds(String name, Tensor ids, int count) {
        Buffer values = ids.buffer();
        int[] checked = Sizes.newInts(values.size());
        for (int i = 0; i < checked.length; i++) {
            long id = values.getLong(i);
            if (id < 0 || id >= count) {
                throw INVALID_ARGUMENT.of(
                        "%s%s = %d is out of range; with %d of them, each must be from 0 to %d",
                        name, Arrays.toString(ids.shape().indexOf(i, ids.rank())), id, count, count - 1);
            }
            checked[i] = (int) id;
        }
        return checked;
    }
}
