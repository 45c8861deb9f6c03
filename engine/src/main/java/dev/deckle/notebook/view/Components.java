package dev.deckle.notebook.view;

import dev.deckle.interpreter.Py;
import dev.deckle.runtime.Budget;
import dev.deckle.structured.ArraySpec;
import dev.deckle.structured.NestSpec;
import dev.deckle.structured.RaggedTensorSpec;
import dev.deckle.structured.StructuredSpec;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.structured.TypeSpec;
import dev.deckle.tensor.Tensor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** The tensors inside an element of a dataset, or their specs, each by the subscripts that lead to it. */
final class Components {
    static final int MAX = 32;

    private Components() {}

    /** @param kind "Tensor" or "RaggedTensor" */
    record Spec(String kind, String dtype, String shape) {}

    static Map<String, Tensor> tensors(Object element) {
        Map<String, Tensor> tensors = new LinkedHashMap<>();
        walk("", element, (path, leaf) -> {
            if (leaf instanceof Tensor tensor) {
                tensors.put(path, tensor);
            }
        });
        return tensors;
    }

    static Map<String, Spec> specs(TypeSpec spec) {
        Map<String, Spec> specs = new LinkedHashMap<>();
        walk("", spec, (path, leaf) -> {
            if (leaf instanceof ArraySpec array) {
                String kind = array instanceof RaggedTensorSpec ? "RaggedTensor" : "Tensor";
                specs.put(
                        path,
                        new Spec(kind, array.dtype().toString(), array.shape().toString()));
            }
        });
        return specs;
    }

    private static void walk(String path, Object value, BiConsumer<String, Object> visit) {
        Object inside = value instanceof NestSpec nest
                ? nest.items()
                : value instanceof StructuredSpec spec
                        ? spec.fields()
                        : value instanceof StructuredTensor records ? records.fields() : value;
        Budget.current().poll();
        if (inside instanceof Map<?, ?> items) {
            items.forEach((key, item) -> walk(path + "[" + Py.brief(key) + "]", item, visit));
        } else if (inside instanceof List<?> items) {
            for (int i = 0; i < items.size(); i++) {
                walk(path + "[" + i + "]", items.get(i), visit);
            }
        } else {
            visit.accept(path, value);
        }
    }
}
