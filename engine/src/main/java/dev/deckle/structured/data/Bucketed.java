package dev.deckle.structured.data;

import static java.util.Objects.requireNonNull;

import dev.deckle.runtime.Budget;
import dev.deckle.structured.TypeSpec;
import dev.deckle.tensor.StaticShape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Batches of the elements that fall in one bucket, each as soon as it is full, and then what the buckets have left. */
final class Bucketed extends Dataset {
    private final Dataset input;
    private final ToIntFunction<Object> bucketOf;
    private final List<Dataset> batchers;

    Bucketed(Dataset input, ToIntFunction<Object> bucketOf, List<Dataset> batchers) {
        super("bucket_by_sequence_length", List.of(input));
        this.input = input;
        this.bucketOf = bucketOf;
        this.batchers = List.copyOf(batchers);
    }

    @Override
    public TypeSpec elementSpec() {
        return batchers.stream()
                .map(batcher -> batcher.elementSpec().unbatch())
                .reduce((one, other) -> requireNonNull(one.commonSupertype(other)))
                .orElseThrow()
                .batch(StaticShape.NONE);
    }

    @Override
    public long cardinality() {
        return input.cardinality() == INFINITE ? INFINITE : UNKNOWN;
    }

    @Override
    public Cursor open() {
        Cursor elements = input.open();
        List<List<Object>> buckets = new ArrayList<>();
        batchers.forEach(batcher -> buckets.add(new ArrayList<>()));
        return new Cursor() {
            private int emptied;

            @Override
            public @Nullable Object next() {
                Budget budget = Budget.current();
                try (Budget.Hold ignored = budget.hold(buckets)) {
                    for (Object element; emptied == 0 && (element = elements.next()) != null; ) {
                        budget.charge(Long.BYTES);
                        int bucket = bucketOf.applyAsInt(element);
                        buckets.get(bucket).add(element);
                        if (buckets.get(bucket).size() == settings(bucket).size()) {
                            return batch(bucket);
                        }
                    }
                }
                while (emptied < buckets.size()) {
                    int bucket = emptied++;
                    if (!buckets.get(bucket).isEmpty() && !settings(bucket).dropRemainder()) {
                        return batch(bucket);
                    }
                }
                return null;
            }

            private Object batch(int bucket) {
                return batchers.get(bucket).combine(buckets.set(bucket, new ArrayList<>()));
            }
        };
    }

    private Batching settings(int bucket) {
        return batchers.get(bucket).batching().orElseThrow();
    }
}
