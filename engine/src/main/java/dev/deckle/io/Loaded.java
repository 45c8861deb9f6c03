package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.Tensor;
import java.util.List;

/**
 * What a data file holds.
 *
 * @param value a {@code Tensor} or a {@code StructuredTensor}
 * @param notices a sentence for each field in which gaps were filled
 */
public record Loaded(Object value, List<String> notices) {
    /** The value of a file that holds no records. */
    public Tensor tensor() {
        if (value instanceof Tensor tensor) {
            return tensor;
        }
        throw TYPE_ERROR.of("the file holds records, not a plain tensor; take them with records()");
    }

    /** The value of a file that holds records. */
    public StructuredTensor records() {
        if (value instanceof StructuredTensor records) {
            return records;
        }
        throw TYPE_ERROR.of("the file holds a plain tensor, not records; take it with tensor()");
    }
}
