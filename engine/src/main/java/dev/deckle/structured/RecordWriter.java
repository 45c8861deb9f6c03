package dev.deckle.structured;

import dev.deckle.runtime.Budget;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Turns fields into rows of records. */
final class RecordWriter {
    private static final int BYTES_PER_VALUE = 24;
    private static final int BYTES_PER_CONTAINER = 64;

    private final Function<Object[], Object> row;
    private final Function<List<String>, Function<Object[], Object>> records;
    private final Budget budget = Budget.current();

    RecordWriter(Function<Object[], Object> row, Function<List<String>, Function<Object[], Object>> records) {
        this.row = row;
        this.records = records;
    }

    Object write(StructuredTensor value) {
        return items(value, 0).apply(0);
    }

    /** Makes each item that the first {@code depth} dimensions of a field index. */
    private IntFunction<Object> items(Object field, int depth) {
        budget.poll();
        Shape shape = StructuredTensor.shapeOf(field);
        if (depth < shape.rank()) {
            RowPartition level = shape.level(depth);
            IntFunction<Object> inner = items(field, depth + 1);
            return item -> row.apply(fill(level.length(item), i -> inner.apply(level.start(item) + i)));
        } else if (field instanceof Tensor tensor) {
            return tensor.buffer()::get;
        }
        Map<String, Object> fields = ((StructuredTensor) field).fields();
        Function<Object[], Object> record = records.apply(List.copyOf(fields.keySet()));
        List<IntFunction<Object>> columns =
                fields.values().stream().map(inner -> items(inner, depth)).toList();
        return item -> record.apply(fill(columns.size(), i -> columns.get(i).apply(item)));
    }

    private Object[] fill(int count, IntFunction<Object> item) {
        budget.charge(BYTES_PER_CONTAINER + (long) BYTES_PER_VALUE * count);
        Object[] items = new Object[count];
        try (Budget.Hold ignored = budget.hold(items)) {
            Arrays.setAll(items, item);
        }
        return items;
    }
}
