package dev.deckle.io;

import dev.deckle.runtime.Bytes;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded tensors of every kind, with empty rows and awkward elements. */
final class RandomValues {
    private static final List<DType> DTYPES = List.copyOf(EnumSet.complementOf(EnumSet.of(DType.VARIANT)));
    private static final double[] REALS = {Double.NaN, Double.NEGATIVE_INFINITY, -0.0, 0.1, 1e-40, 3e38, 2};
    private static final List<Bytes> TEXTS =
            List.of(Bytes.EMPTY, Bytes.utf8("NaN"), Bytes.utf8("é\"\\\n😀\0"), Bytes.wrap(new byte[] {-1, 0}));

    private final Random random;

    RandomValues(long seed) {
        this.random = new Random(seed);
    }

    Object next() {
        return next(List.of(), 2);
    }

    private Object next(List<RowPartition> outer, int nesting) {
        List<RowPartition> levels = new ArrayList<>(outer);
        for (int more = random.nextInt(outer.isEmpty() ? 4 : 3); more > 0; more--) {
            int rows = levels.isEmpty() ? 1 : levels.get(levels.size() - 1).nvals();
            levels.add(
                    levels.isEmpty() || random.nextBoolean()
                            ? RowPartition.uniform(rows, random.nextInt(4))
                            : RowPartition.fromRowLengths(
                                    random.longs(rows, 0, 4).toArray()));
        }
        int raggedRank = 0;
        for (int axis = 1; axis < levels.size(); axis++) {
            raggedRank = levels.get(axis).isUniform() ? raggedRank : axis;
        }
        Shape shape = Shape.ofLevels(levels, raggedRank, DType.INT64);
        if (nesting == 0 || random.nextInt(3) > 0) {
            return Tensor.of(shape, elements(shape.size()));
        }
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = random.nextInt(4); i > 0; i--) {
            fields.put(i == 1 ? "kind" : "f" + i, next(levels, nesting - 1));
        }
        return StructuredTensor.fromFields(fields, shape);
    }

    private Buffer elements(int count) {
        DType dtype = DTYPES.get(random.nextInt(DTYPES.size()));
        Buffer buffer = Buffer.allocate(dtype, count);
        for (int i = 0; i < count; i++) {
            if (dtype == DType.STRING) {
                buffer.set(i, TEXTS.get(random.nextInt(TEXTS.size())));
            } else if (dtype.isFloating()) {
                buffer.setDouble(i, random.nextBoolean() ? random.nextGaussian() : REALS[random.nextInt(REALS.length)]);
            } else {
                buffer.setLong(i, dtype == DType.BOOL ? random.nextInt(2) : random.nextLong());
            }
        }
        return buffer;
    }
}
