package dev.deckle.structured.data;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.runtime.Budget;
import dev.deckle.structured.TypeSpec;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.StaticShape;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs of its input's elements, each stacked into one. */
final class Batched extends Dataset {
    private final Dataset input;
    private final Batching batching;
    private final Stacking stacking;

    private Batched(String step, Dataset input, long size, boolean dropRemainder, Stacking stacking) {
        super(step, List.of(input));
        if (size <= 0) {
            throw INVALID_ARGUMENT.of("batch_size is %d, but must be 1 or more", size);
        }
        this.input = input;
        this.batching = new Batching(size, dropRemainder);
        this.stacking = stacking;
    }

    static Dataset plain(Dataset input, long size, boolean dropRemainder) {
        return new Batched("batch", input, size, dropRemainder, Stacking.PLAIN);
    }

    static Dataset ragged(Dataset input, long size, boolean dropRemainder, DType rowSplitsDType) {
        return new Batched("ragged_batch", input, size, dropRemainder, new Stacking.Ragged(rowSplitsDType)).checked();
    }

    static Dataset padded(Dataset input, long size, boolean dropRemainder, List<Pad> pads) {
        return new Batched("padded_batch", input, size, dropRemainder, new Stacking.Padded(pads)).checked();
    }

    private Dataset checked() {
        elementSpec();
        return this;
    }

    @Override
    public Optional<Batching> batching() {
        return Optional.of(batching);
    }

    @Override
    public TypeSpec elementSpec() {
        // TensorFlow knows the size only when it is asked to drop the remainder.
        return stacking.rowSpec(input.elementSpec())
                .batch(batching.dropRemainder() ? Sizes.checked(batching.size()) : StaticShape.NONE);
    }

    @Override
    public long cardinality() {
        long count = input.cardinality();
        if (count < 0) {
            return count;
        }
        return count / batching.size() + (batching.dropRemainder() || count % batching.size() == 0 ? 0 : 1);
    }

    @Override
    public Cursor open() {
        Cursor elements = input.open();
        TypeSpec sliceSpec = stacking == Stacking.PLAIN && elements.canSlice()
                ? input.elementSpec().batch(StaticShape.NONE)
                : null;
        return new Cursor() {
            @Override
            public @Nullable Object next() {
                Object slice = sliceSpec == null ? null : elements.nextSlice(batching.size(), sliceSpec);
                if (sliceSpec != null && slice != null) {
                    return isKept(sliceSpec.nrows(slice)) ? slice : null;
                }
                List<Object> rows = elements.next(batching.size());
                return isKept(rows.size()) ? combine(rows) : null;
            }
        };
    }

    @Override
    public Object combine(List<Object> rows) {
        try (Budget.Hold ignored = Budget.current().hold(rows)) {
            return stacking.stack(
                    stacking == Stacking.PLAIN ? input.stackingSpec(rows.get(0)) : input.elementSpec(), rows);
        }
    }

    private boolean isKept(int count) {
        return count == batching.size() || (count > 0 && !batching.dropRemainder());
    }
}
