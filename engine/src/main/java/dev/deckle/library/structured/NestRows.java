package dev.deckle.library.structured;

import dev.deckle.library.tensors.Dispatch;
import dev.deckle.library.tensors.Nests;
import dev.deckle.structured.TypeSpec;
import java.util.List;

/** The rows of all the tensors and composite values in a nest, side by side. */
record NestRows(Object nest, List<Object> leaves, TypeSpec rowSpec, int count) {
    static NestRows of(Object nest) {
        List<Object> leaves = Nests.PLAIN.leaves(nest).stream()
                .map(leaf -> Dispatch.tensorOrComposite(leaf, null))
                .toList();
        TypeSpec spec = TypeSpec.of(leaves);
        int count = spec.nrows(leaves);
        return new NestRows(nest, leaves, spec.unbatch(), count);
    }

    /** One row of each, in the same nest. */
    Object get(int row) {
        return Nests.PLAIN.pack(nest, (List<?>) rowSpec.row(leaves, row));
    }
}
