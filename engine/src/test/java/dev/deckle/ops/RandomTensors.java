package dev.deckle.ops;

import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Small int64 tensors with any mix of dense, uniform and ragged dimensions, empty rows among them. */
final class RandomTensors {
    private RandomTensors() {}

    static Shape shape(Random random, int rank) {
        int raggedRank = rank == 0 ? 0 : random.nextInt(rank);
        List<RowPartition> levels = new ArrayList<>();
        for (int axis = 0, count = 1; axis < rank; count = levels.get(axis++).nvals()) {
            boolean ragged = axis > 0 && axis <= raggedRank && random.nextInt(4) > 0;
            levels.add(
                    ragged
                            ? RowPartition.fromRowLengths(
                                    random.longs(count, 0, 4).toArray())
                            : RowPartition.uniform(count, random.nextInt(12) == 0 ? 0 : 1 + random.nextInt(3)));
        }
        return Shape.ofLevels(levels, raggedRank, DType.INT64);
    }

    static Tensor tensor(Random random, Shape shape) {
        return Tensor.of(shape, Buffer.wrap(random.longs(shape.size(), -9, 10).toArray()));
    }

    static Tensor tensor(Random random) {
        return tensor(random, shape(random, 1 + random.nextInt(4)));
    }
}
