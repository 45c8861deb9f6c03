package dev.deckle.structured;

import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded tensors and records: dense, ragged and uniform dimensions, empty rows, nested records, and records with no fields. */
public final class RandomRecords {
    private static final List<DType> DTYPES = List.of(DType.BOOL, DType.INT32, DType.FLOAT64, DType.STRING);

    private final Random random;
    private final DType splitsDType;

    public RandomRecords(long seed) {
        this.random = new Random(seed);
        this.splitsDType = seed % 5 == 0 ? DType.INT32 : DType.INT64;
    }

    /** A tensor or records, with at least one dimension. */
    public Object batch() {
        return value(List.of(RowPartition.uniform(1, random.nextInt(6))), 2, random.nextInt(3) > 0);
    }

    public Object value() {
        return value(List.of(), 2, random.nextBoolean());
    }

    /** Records with at least one dimension. */
    StructuredTensor records() {
        return (StructuredTensor) value(List.of(RowPartition.uniform(1, 1 + random.nextInt(5))), 2, true);
    }

    private Object value(List<RowPartition> outer, int nesting, boolean records) {
        List<RowPartition> levels = new ArrayList<>(outer);
        for (int more = random.nextInt(3); more > 0; more--) {
            int nrows = levels.isEmpty() ? 1 : levels.get(levels.size() - 1).nvals();
            levels.add(
                    levels.isEmpty() || random.nextInt(3) == 0
                            ? RowPartition.uniform(nrows, random.nextInt(4))
                            : RowPartition.fromRowLengths(
                                    random.longs(nrows, 0, 3).toArray()));
        }
        int raggedRank = Math.max(levels.size() - 1, 0);
        while (raggedRank > 0 && levels.get(raggedRank).isUniform() && random.nextInt(4) > 0) {
            raggedRank--;
        }
        Shape shape = Shape.ofLevels(levels, raggedRank, splitsDType);
        if (!records) {
            return tensor(shape);
        }
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = random.nextInt(4); i > 0; i--) {
            fields.put("f" + i, value(levels, nesting - 1, nesting > 0 && random.nextInt(3) == 0));
        }
        return StructuredTensor.fromFields(fields, shape).withShapeDType(splitsDType);
    }

    private Tensor tensor(Shape shape) {
        Buffer buffer = Buffer.allocate(DTYPES.get(random.nextInt(DTYPES.size())), shape.size());
        for (int i = 0; i < buffer.size(); i++) {
            long number = random.nextInt(100);
            buffer.set(i, buffer.dtype() == DType.STRING ? Bytes.utf8("w" + number) : (Object) (number - 30));
        }
        return Tensor.of(shape, buffer);
    }

    /** The contents as nested lists and maps. */
    public static Object contents(Object value) {
        return value instanceof StructuredTensor records ? records.toRecords() : ((Tensor) value).toList();
    }

    /** All that can be told of a value: its spec and its contents. */
    public static List<Object> whole(Object value) {
        return List.of(TypeSpec.of(value), contents(value));
    }
}
