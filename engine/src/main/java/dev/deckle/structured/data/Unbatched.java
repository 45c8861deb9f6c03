package dev.deckle.structured.data;

import com.google.common.math.LongMath;
import dev.deckle.runtime.Budget;
import dev.deckle.structured.ArraySpec;
import dev.deckle.structured.CompositeSpec;
import dev.deckle.structured.ShapeSpec;
import dev.deckle.structured.TypeSpec;
import dev.deckle.tensor.StaticShape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of each of its input's elements in turn. */
final class Unbatched extends Dataset {
    private final Dataset input;

    Unbatched(Dataset input) {
        super("unbatch", List.of(input));
        this.input = input;
        elementSpec();
    }

    @Override
    public TypeSpec elementSpec() {
        return input.elementSpec().unbatch();
    }

    @Override
    public long cardinality() {
        long batches = input.cardinality();
        int size = batchSize(input.elementSpec());
        if (batches == INFINITE || batches == UNKNOWN) {
            return batches;
        }
        return size > 0 ? LongMath.saturatedMultiply(batches, size) : UNKNOWN;
    }

    /** The number of rows of every element, if any of its parts declares one. */
    private static int batchSize(TypeSpec spec) {
        if (spec instanceof CompositeSpec composite) {
            return composite.componentSpecs().stream()
                    .mapToInt(Unbatched::batchSize)
                    .max()
                    .orElse(StaticShape.NONE);
        }
        return (spec instanceof ArraySpec array ? array.shape() : ((ShapeSpec) spec).shape()).dim(0);
    }

    @Override
    public Cursor open() {
        Cursor batches = input.open();
        return new Cursor() {
            private long batchesLeft = input.cardinality();
            private Sources.@Nullable Rows rows;
            private @Nullable TypeSpec batchSpec;
            private @Nullable TypeSpec rowSpec;

            /** The rows of the first batch that has any left. */
            private Sources.@Nullable Rows current() {
                while (rows == null || rows.remaining() == 0) {
                    Budget.current().poll();
                    Object batch = batches.next();
                    if (batch == null) {
                        return null;
                    }
                    batchesLeft--;
                    TypeSpec spec = input.stackingSpec(batch);
                    if (rowSpec == null || !spec.equals(batchSpec)) {
                        batchSpec = spec;
                        rowSpec = spec.unbatch();
                    }
                    rows = new Sources.Rows(batch, rowSpec);
                }
                return rows;
            }

            @Override
            public @Nullable Object next() {
                Sources.Rows current = current();
                return current == null ? null : current.next();
            }

            @Override
            boolean canSlice() {
                return true;
            }

            @Override
            @Nullable
            Object nextSlice(long size, TypeSpec sliceSpec) {
                Sources.Rows current = current();
                boolean enough = current != null && (current.remaining() >= size || batchesLeft == 0);
                // A spec that was found by trials may have been widened by the batch just read.
                return current != null && enough && sliceSpec.unbatch().equals(rowSpec)
                        ? current.nextSlice(size, sliceSpec)
                        : null;
            }
        };
    }
}
