package dev.deckle.ops.strings;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.Gathering;
import dev.deckle.ops.RaggedOps;
import dev.deckle.ops.Reshaping;
import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.List;

/** Feature crosses: in each row, every way to take one value from each input. */
public final class Crosses {
    private static final Bytes SEPARATOR = Bytes.utf8("_X_");

    private Crosses() {}

    /** The inputs are strings or integers of rank 2, dense or ragged. The last input's values vary fastest. */
    public static Tensor cross(List<Tensor> inputs) {
        if (inputs.isEmpty()) {
            throw VALUE_ERROR.of("cross needs at least one input");
        }
        Tensor crossed = asRows(inputs.get(0));
        for (Tensor input : inputs.subList(1, inputs.size())) {
            Tensor next = asRows(input);
            Gathering.requireSameOuterRows("one input", crossed.shape(), "another", next.shape(), 1);
            List<Tensor> pairs = List.of(Reshaping.expandDims(crossed, 2), Reshaping.expandDims(next, 1));
            crossed = Reshaping.mergeDims(Joins.elementwise(pairs, SEPARATOR), 1, 2);
        }
        return crossed;
    }

    private static Tensor asRows(Tensor input) {
        if (input.rank() != 2 || !(input.dtype().isInteger() || input.dtype() == DType.STRING)) {
            throw VALUE_ERROR.of(
                    "cross takes rows of strings or integers, not %s in the shape %s", input.dtype(), input.shape());
        }
        Tensor text = input.dtype().isInteger() ? NumberStrings.format(input, NumberStrings.Format.PLAIN) : input;
        return RaggedOps.withoutUniformPartitions(Reshaping.withRaggedRank(text, 1));
    }
}
