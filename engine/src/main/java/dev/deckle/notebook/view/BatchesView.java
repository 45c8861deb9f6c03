package dev.deckle.notebook.view;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.google.common.collect.Maps;
import com.google.common.math.LongMath;
import dev.deckle.ops.Index;
import dev.deckle.ops.Slicing;
import dev.deckle.runtime.DeckleException;
import dev.deckle.structured.data.Cursor;
import dev.deckle.structured.data.Dataset;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A dataset's first elements. Where its last step batches, they come with the elements that went into them.
 *
 * @param steps from the source on
 * @param cardinality -1 if it is endless, and -2 if that is not known
 * @param batching null unless the last step batches
 * @param more whether items follow those that are shown
 * @param trouble the error that stopped the reading
 */
@JsonTypeName("batches")
record BatchesView(
        List<String> steps,
        long cardinality,
        @Nullable Batching batching,
        List<Component> components,
        int omitted,
        int offset,
        int take,
        List<Item> items,
        boolean more,
        @Nullable String trouble)
        implements View {
    private static final int MAX_STEPS = 12;
    private static final int LINES = 12;
    private static final int ROWS_OF_A_BATCH = 6;
    private static final int VALUES = 10;

    /** @param dropped how many elements are left over and dropped */
    record Batching(String step, long size, long dropped) {}

    record Component(String path, Components.@Nullable Spec before, Components.Spec after) {}

    /**
     * @param tensors by the path of each component
     * @param elements the first of those that make this batch, each as its tensors
     * @param padding of each component: the share of this batch that is padding
     */
    record Item(Map<String, Excerpt> tensors, List<Map<String, Excerpt>> elements, Map<String, Double> padding) {
        Item only(Set<String> paths) {
            return new Item(
                    Maps.filterKeys(tensors, paths::contains),
                    elements.stream()
                            .map(element -> Maps.filterKeys(element, paths::contains))
                            .toList(),
                    Maps.filterKeys(padding, paths::contains));
        }
    }

    static BatchesView of(Dataset dataset, Window window) {
        Dataset batched = batchingStep(dataset);
        Batching batching = batched == null ? null : batching(batched);
        int take = batching == null ? LINES : (int) (LINES / Math.min(Math.max(batching.size(), 2), ROWS_OF_A_BATCH));
        long count = dataset.cardinality();
        int offset = window.offset(0);
        List<Component> components = new ArrayList<>();
        List<Item> items = new ArrayList<>();
        boolean more = false;
        String trouble = null;
        try {
            Map<String, Components.Spec> before =
                    batched == null ? Map.of() : Components.specs(input(batched).elementSpec());
            Components.specs(dataset.elementSpec())
                    .forEach((path, spec) -> components.add(new Component(path, before.get(path), spec)));
            Supplier<@Nullable Item> reader = reader(dataset, batched, offset);
            long wanted = count < 0 ? take : Math.min(take, count - offset);
            for (Item item; items.size() < wanted && (item = reader.get()) != null; ) {
                items.add(item);
            }
            more = items.size() == take && (count < 0 || offset + take < count);
        } catch (DeckleException e) {
            if (!e.kind().isCatchable()) {
                throw e;
            }
            trouble = e.kind().pythonName() + ": " + e.getMessage();
        }
        BatchesView view = new BatchesView(
                        steps(dataset), count, batching, components, 0, offset, take, items, more, trouble)
                .withFirst(Components.MAX);
        while (view.components.size() > 1 && ViewJson.of(view).length() > Views.MAX_CHARS) {
            view = view.withFirst(view.components.size() / 2);
        }
        return view;
    }

    private BatchesView withFirst(int count) {
        List<Component> kept = components.stream().limit(count).toList();
        Set<String> paths = kept.stream().map(Component::path).collect(Collectors.toSet());
        List<Item> fewer = items.stream().map(item -> item.only(paths)).toList();
        int dropped = omitted + components.size() - kept.size();
        return new BatchesView(steps, cardinality, batching, kept, dropped, offset, take, fewer, more, trouble);
    }

    private static Dataset input(Dataset dataset) {
        return dataset.inputs().get(0);
    }

    /** The step that batched this dataset's elements, if it has only been cut short since. */
    private static @Nullable Dataset batchingStep(Dataset dataset) {
        Dataset step = dataset;
        while (step.step().equals("take") && step.cardinality() >= 0) {
            step = input(step);
        }
        return step.batching().isPresent() ? step : null;
    }

    private static Batching batching(Dataset batched) {
        Dataset.Batching settings = batched.batching().orElseThrow();
        long elements = Math.max(input(batched).cardinality(), 0);
        return new Batching(batched.step(), settings.size(), settings.dropRemainder() ? elements % settings.size() : 0);
    }

    private static List<String> steps(Dataset dataset) {
        List<String> steps = new ArrayList<>();
        for (Dataset step = dataset; steps.size() < MAX_STEPS; step = input(step)) {
            steps.add(
                    0,
                    step.step()
                            + step.batching()
                                    .map(settings -> "(" + settings.size() + ")")
                                    .orElse(""));
            if (step.inputs().size() != 1) {
                break;
            }
        }
        return steps;
    }

    /** Reads one pass, since another might be shuffled differently. */
    private static Supplier<@Nullable Item> reader(Dataset dataset, @Nullable Dataset batched, int offset) {
        if (batched != null && batched.step().equals("padded_batch")) {
            Dataset.Batching settings = batched.batching().orElseThrow();
            Cursor elements = input(batched)
                    .skip(LongMath.saturatedMultiply(offset, settings.size()))
                    .open();
            return () -> {
                List<Object> rows = elements.next(settings.size());
                boolean kept = !rows.isEmpty() && (rows.size() == settings.size() || !settings.dropRemainder());
                return kept ? padded(batched.combine(rows), rows) : null;
            };
        }
        Cursor cursor = (offset == 0 ? dataset : dataset.skip(offset)).open();
        return () -> {
            Object next = cursor.next();
            return next == null
                    ? null
                    : batched == null
                            ? new Item(excerpts(Components.tensors(next), 0), List.of(), Map.of())
                            : stacked(next);
        };
    }

    /** Without padding, a batch's rows are its elements. */
    private static Item stacked(Object batch) {
        Map<String, Tensor> tensors = Components.tensors(batch);
        int rows = tensors.values().stream()
                .findFirst()
                .map(tensor -> tensor.shape().nrows())
                .orElse(0);
        List<Map<String, Excerpt>> elements = IntStream.range(0, Math.min(rows, ROWS_OF_A_BATCH))
                .mapToObj(row ->
                        excerpts(Maps.transformValues(tensors, tensor -> Slicing.get(tensor, new Index.At(row))), 0))
                .toList();
        return new Item(excerpts(tensors, 1), elements, Map.of());
    }

    private static Item padded(Object batch, List<Object> rows) {
        Map<String, Tensor> tensors = Components.tensors(batch);
        Map<String, Double> filled = new HashMap<>();
        for (Object row : rows) {
            Components.tensors(row).forEach((path, tensor) -> filled.merge(path, (double) tensor.size(), Double::sum));
        }
        Map<String, Double> padding = new LinkedHashMap<>();
        tensors.forEach((path, tensor) ->
                padding.put(path, tensor.size() == 0 ? 0 : 1 - filled.getOrDefault(path, 0.0) / tensor.size()));
        List<Map<String, Excerpt>> elements = rows.stream()
                .limit(ROWS_OF_A_BATCH)
                .map(row -> excerpts(Components.tensors(row), 0))
                .toList();
        return new Item(excerpts(tensors, 1), elements, padding);
    }

    /** A batch has one axis more than its elements, and the others are cut as theirs are. */
    private static Map<String, Excerpt> excerpts(Map<String, Tensor> tensors, int batchAxes) {
        int among = Math.min(tensors.size(), Components.MAX) * LINES;
        Map<String, Excerpt> excerpts = new LinkedHashMap<>();
        tensors.entrySet().stream().limit(Components.MAX).forEach(entry -> {
            int rank = entry.getValue().rank();
            int values = rank - batchAxes > 1 ? 4 : VALUES;
            Crop crop = Crop.shared(rank, axis -> axis < batchAxes ? ROWS_OF_A_BATCH : values, among);
            excerpts.put(entry.getKey(), Excerpt.of(entry.getValue(), crop, Window.FIRST));
        });
        return excerpts;
    }
}
