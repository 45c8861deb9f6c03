package dev.deckle.io;

import java.util.List;

/**
 * What a data file holds.
 *
 * @param value a {@code Tensor} or a {@code StructuredTensor}
 * @param notices a sentence for each field in which gaps were filled
 */
public record Loaded(Object value, List<String> notices) {}
