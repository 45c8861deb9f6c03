package dev.deckle.ops.kernel;

import dev.deckle.tensor.Tensor;
import java.util.List;

/** One application of a primitive. */
public record Step(String op, Tensor output, List<Tensor> inputs, Rule rule) {}
