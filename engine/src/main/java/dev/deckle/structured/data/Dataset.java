package dev.deckle.structured.data;

import static dev.deckle.runtime.ErrorKind.RECURSION_ERROR;

import com.google.common.collect.AbstractIterator;
import dev.deckle.runtime.Budget;
import dev.deckle.structured.TypeSpec;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A lazy sequence of elements that can be read any number of times. An element is a tensor, a composite value, or a list
 * or map of them. Each step gives a new dataset and leaves this one as it was.
 */
public abstract class Dataset implements Iterable<Object> {
    public static final long INFINITE = -1;
    public static final long UNKNOWN = -2;
    private static final int BYTES = 64;

    private final String step;
    private final List<Dataset> inputs;
    private final int depth;

    Dataset(String step, List<Dataset> inputs) {
        Budget.current().charge(BYTES);
        this.step = step;
        this.inputs = inputs;
        this.depth = 1 + inputs.stream().mapToInt(input -> input.depth).max().orElse(0);
        int most = Budget.current().limits().depth();
        if (depth > most) {
            throw RECURSION_ERROR.of(
                    "the steps of a dataset are more than %d deep; do the work of a loop in one step", most);
        }
    }

    /** One element. */
    public static Dataset fromTensors(Object element) {
        return new Sources.Single(element);
    }

    /** The rows of {@code value}, cut from all its tensors at once. */
    public static Dataset fromTensorSlices(Object value) {
        return new Sources.Slices(value);
    }

    /** The elements of a cursor that {@code generator} makes for each pass. Each must fit {@code spec}. */
    public static Dataset fromGenerator(Supplier<Cursor> generator, TypeSpec spec) {
        return new Sources.Generated(generator, spec);
    }

    public static Dataset range(long stop) {
        return range(0, stop, 1, DType.INT64);
    }

    public static Dataset range(long start, long stop, long step, DType dtype) {
        return new Sources.Range(start, stop, step, dtype);
    }

    /** The elements of a list or map of datasets side by side, for as long as all have one. */
    public static Dataset zip(Object datasets) {
        return Combined.zip(datasets);
    }

    /** The name of the step that made it, as in TensorFlow: "from_tensor_slices", "ragged_batch". */
    public final String step() {
        return step;
    }

    /** The datasets that its step reads; a source has none. */
    public final List<Dataset> inputs() {
        return inputs;
    }

    /** How its own step batches its one input, if it does. */
    public Optional<Batching> batching() {
        return Optional.empty();
    }

    /** The batch that its own step, which must be one that batches, makes of these elements of its input. */
    public Object combine(List<Object> elements) {
        throw new UnsupportedOperationException(step + " makes no batches");
    }

    /** The spec of every element. After a {@link #map}, finding it calls the function on a few trial elements. */
    public abstract TypeSpec elementSpec();

    /** The spec by which {@code element} and its like are stacked. It may be found without trials. */
    TypeSpec stackingSpec(Object element) {
        return elementSpec();
    }

    /** Whether a pass can be begun and dropped without using anything up. */
    boolean isRepeatable() {
        Budget.current().poll();
        return inputs.stream().allMatch(Dataset::isRepeatable);
    }

    /** The number of elements, {@link #INFINITE} or {@link #UNKNOWN}. It reads no element. */
    public abstract long cardinality();

    /** Begins a pass. */
    public abstract Cursor open();

    /** The first {@code count} elements, or all if there are fewer. */
    public final List<Object> head(long count) {
        return open().next(count);
    }

    @Override
    public final Iterator<Object> iterator() {
        Cursor cursor = open();
        return new AbstractIterator<>() {
            @Override
            protected @Nullable Object computeNext() {
                Object element = cursor.next();
                return element == null ? endOfData() : element;
            }
        };
    }

    /** Stacks elements of one shape. Those with a ragged spec may differ in length. */
    public final Dataset batch(long size, boolean dropRemainder) {
        return Batched.plain(this, size, dropRemainder);
    }

    /** As {@link #batch}, where a dense tensor becomes ragged down to the last size that its spec leaves open. */
    public final Dataset raggedBatch(long size, boolean dropRemainder, DType rowSplitsDType) {
        return Batched.ragged(this, size, dropRemainder, rowSplitsDType);
    }

    /** As {@link #batch}, where dense tensors are padded to one shape. There is one {@code pad} for each tensor. */
    public final Dataset paddedBatch(long size, boolean dropRemainder, List<Pad> pads) {
        return Batched.padded(this, size, dropRemainder, pads);
    }

    /**
     * Batches of elements that belong together.
     *
     * @param bucketOf an element's place in {@code batchers}
     * @param batchers for each bucket, a step that batches this dataset in the way that the bucket is to be batched
     */
    public final Dataset bucketed(ToIntFunction<Object> bucketOf, List<Dataset> batchers) {
        return new Bucketed(this, bucketOf, batchers);
    }

    /** The rows of each element in turn. */
    public final Dataset unbatch() {
        return new Unbatched(this);
    }

    public final Dataset map(UnaryOperator<Object> function) {
        return new Mapped(this, function);
    }

    /** The elements of the dataset that the function gives for each element, one dataset after another. */
    public final Dataset flatMap(Function<Object, Dataset> function) {
        return new Interleaved("flat_map", this, function, 1, Long.MAX_VALUE);
    }

    /** As {@link #flatMap}, taking {@code blockLength} elements in turn from each of {@code cycleLength} datasets. */
    public final Dataset interleave(Function<Object, Dataset> function, long cycleLength, long blockLength) {
        return new Interleaved("interleave", this, function, cycleLength, blockLength);
    }

    /** Every {@code count}th element, from the one at {@code index}. */
    public final Dataset shard(long count, long index) {
        return new Selected.Shard(this, count, index);
    }

    public final Dataset filter(Predicate<Object> test) {
        return new Selected.Filter("filter", this, test, false);
    }

    /** The elements before the first that fails the test. */
    public final Dataset takeWhile(Predicate<Object> test) {
        return new Selected.Filter("take_while", this, test, true);
    }

    /** The first {@code count} elements; all if it is negative. */
    public final Dataset take(long count) {
        return new Selected.Window("take", this, 0, count);
    }

    /** All but the first {@code count} elements; none if it is negative. */
    public final Dataset skip(long count) {
        return new Selected.Window("skip", this, Math.max(count, 0), count < 0 ? 0 : -1);
    }

    /** {@code count} passes one after another; endlessly if it is negative. */
    public final Dataset repeat(long count) {
        return new Selected.Repeat(this, count);
    }

    /** Draws each element from a buffer of the next {@code bufferSize}. With {@code reshuffle}, every pass differs. */
    public final Dataset shuffle(long bufferSize, long seed, boolean reshuffle) {
        return new Shuffled(this, bufferSize, seed, reshuffle);
    }

    /** The elements of the first pass that reaches the end, kept for every later one. */
    public final Dataset cache() {
        return new Selected.Cache(this);
    }

    /** These elements, then those of {@code other}. */
    public final Dataset concatenate(Dataset other) {
        return Combined.concatenate(this, other);
    }

    @Override
    public final String toString() {
        return "<Dataset element_spec=" + elementSpec() + ">";
    }

    /** The settings of a step that batches. */
    public record Batching(long size, boolean dropRemainder) {}

    /**
     * How one tensor of an element is padded.
     *
     * @param shape the sizes to pad to; any that is unknown is the greatest in the batch
     * @param value a scalar to pad with, or null for zeros or empty strings
     */
    public record Pad(StaticShape shape, @Nullable Tensor value) {}
}
