package dev.deckle.notebook.view;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.deckle.autodiff.Variable;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dense or ragged tensor.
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

    TensorView from(@Nullable Origin source) {
        return new TensorView(label, tensor, summary, lengths, source);
    }
}
