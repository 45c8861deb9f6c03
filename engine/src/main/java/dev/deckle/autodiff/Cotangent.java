package dev.deckle.autodiff;

import static java.util.Objects.requireNonNull;

import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Joining;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.ops.kernel.Reduction;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The gradient that has reached one tensor so far. Gradients for slices of it wait, and are scattered together, so that a
 * loop over its rows costs their total size and not the whole tensor's for each.
 */
final class Cotangent {
    private final List<Tensor> slices = new ArrayList<>(0);
    private final List<IndexMap> places = new ArrayList<>(0);
    private @Nullable Tensor sum;

    void add(Tensor gradient) {
        sum = sum == null ? gradient : Arithmetic.add(sum, shaped(gradient, sum.shape()));
    }

    void addAlong(Tensor gradient, IndexMap map) {
        slices.add(shaped(gradient, Shape.of(gradient.size())));
        places.add(map);
    }

    Tensor total(Shape shape) {
        if (!slices.isEmpty()) {
            Tensor joined = Joining.concat(slices, 0);
            add(Reduction.sum(joined, places.size() == 1 ? places.get(0) : joinedPlaces(joined.size()), shape));
            slices.clear();
            places.clear();
        }
        return shaped(requireNonNull(sum), shape);
    }

    private IndexMap joinedPlaces(int size) {
        int[] targets = Sizes.newInts(size);
        int at = 0;
        for (IndexMap map : places) {
            map.expand(0, map.size(), targets, at);
            at += map.size();
        }
        return IndexMap.of(targets);
    }

    private static Tensor shaped(Tensor gradient, Shape shape) {
        return gradient.shape().equals(shape) ? gradient : Moves.reshape(gradient, shape);
    }
}
