package dev.deckle.json;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Tensor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/**
 * Writes a value as the JSON that any program expects: tensors are nested lists, records and dicts are objects, and
 * what can be iterated is a list. Anything else, such as a distribution, keeps the form that has its {@code kind}.
 */
final class PlainJson {
    private final ValueWriter out;
    private final Budget budget = Budget.current();

    PlainJson(ValueWriter out) {
        this.out = out;
    }

    void write(Object given) {
        Object value = Export.unwrapped(given);
        budget.enter();
        try {
            if (value instanceof Tensor || value instanceof StructuredTensor) {
                items(value, 0).accept(0);
            } else if (value instanceof PyDict dict) {
                if (!Forms.hasDistinctNames(dict)) {
                    throw VALUE_ERROR.of("two keys of a dict are the same as text, as 1 and '1' are; rename one");
                }
                out.json().writeStartObject();
                dict.forEach((key, item) -> {
                    out.json().writeName(Py.str(key));
                    write(item);
                });
                out.json().writeEndObject();
            } else if (isList(value)) {
                out.json().writeStartArray();
                Py.iterate(value).forEach(this::write);
                out.json().writeEndArray();
            } else {
                out.value(value);
            }
        } finally {
            budget.leave();
        }
    }

    /** An iterator is not one, since saving must not use it up. */
    private static boolean isList(Object value) {
        if (value instanceof String || value instanceof Bytes || value instanceof PyIterator) {
            return false;
        }
        return value instanceof List<?> || (Forms.describing(value) == null && Py.isIterable(value));
    }

    /** What writes one of the items that the first {@code depth} dimensions index. */
    private IntConsumer items(Object value, int depth) {
        budget.charge(64);
        if (depth == StructuredTensor.shapeOf(value).rank()) {
            return value instanceof StructuredTensor records ? records(records) : elements(((Tensor) value).buffer());
        }
        RowPartition rows = StructuredTensor.shapeOf(value).level(depth);
        IntConsumer item = items(value, depth + 1);
        return row -> {
            out.json().writeStartArray();
            for (int i = rows.start(row); i < rows.start(row + 1); i++) {
                budget.poll();
                item.accept(i);
            }
            out.json().writeEndArray();
        };
    }

    private IntConsumer records(StructuredTensor records) {
        Map<String, IntConsumer> fields = new LinkedHashMap<>();
        records.fields()
                .forEach((name, field) ->
                        fields.put(name, items(field, records.shape().rank())));
        return row -> {
            out.json().writeStartObject();
            fields.forEach((name, field) -> {
                out.json().writeName(name);
                field.accept(row);
            });
            out.json().writeEndObject();
        };
    }

    private IntConsumer elements(Buffer buffer) {
        return index -> {
            if (buffer.dtype() == DType.FLOAT32 && Float.isFinite(buffer.floats()[index])) {
                // A file is for people too: 0.1, not the 0.10000000149011612 that equals it.
                out.json().writeNumber(buffer.floats()[index]);
            } else {
                Elements.write(buffer, index, out);
            }
        };
    }
}
