package dev.deckle.notebook.view;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.deckle.autodiff.Variable;
import dev.deckle.ops.sparse.SparseTensor;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dense, ragged or sparse tensor.
 *
 * @param label what kind of value holds it, such as "Variable"
 * @param lengths the row lengths of each partition
 */
@JsonTypeName("tensor")
record TensorView(
        String label,
        Excerpt tensor,
        @Nullable Summary summary,
        List<Summary> lengths,
        @Nullable Origin origin) implements View {
    private static final int MAX_PLACES = 1_000_000_000;

    static TensorView of(TensorLike value, Window window) {
        Tensor tensor = value.toTensor();
        String label = value instanceof Variable
                ? "Variable"
                : value.isFlexible() ? "ndarray" : tensor.isRagged() ? "RaggedTensor" : "Tensor";
        return of(label, tensor, window);
    }

    static TensorView of(String label, Tensor tensor, Window window) {
        boolean summarize = window.needsSummary();
        return new TensorView(
                label,
                Excerpt.of(tensor, window),
                summarize ? Summary.of(tensor) : null,
                summarize
                        ? tensor.shape().partitions().stream()
                                .map(Summary::ofLengths)
                                .toList()
                        : List.of(),
                null);
    }

    /** Null if its dense form has too many places to number, or it has two values for one. */
    static @Nullable TensorView of(SparseTensor sparse, Window window) {
        double places =
                Arrays.stream(sparse.denseShape().toDoubleArray()).reduce(1, (all, dim) -> all * Math.max(dim, 1));
        if (places > MAX_PLACES) {
            return null;
        }
        return Attempt.orNull(() -> {
            SparseTensor ordered = sparse.reordered();
            ordered.requireOrdered();
            Summary summary = window.needsSummary() ? Summary.of(ordered.values()) : null;
            return new TensorView("SparseTensor", Excerpt.of(ordered, window), summary, List.of(), null);
        });
    }

    TensorView from(@Nullable Origin source) {
        return new TensorView(label, tensor, summary, lengths, source);
    }
}
