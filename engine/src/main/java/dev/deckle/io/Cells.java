package dev.deckle.io;

import static java.util.Objects.requireNonNullElse;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The growing contents of a {@link Column}: values of one kind. */
abstract class Cells {
    abstract int size();

    /** Adds what stands for a null or missing value. */
    abstract void addGap();

    /** What a notice calls that value. */
    abstract String filler();

    /** What a message calls these values. */
    abstract String plural();

    abstract Object build(List<RowPartition> levels, boolean denseIfRegular);

    final void addGaps(int count) {
        Budget budget = Budget.current();
        for (int i = 0; i < count; i++) {
            budget.poll();
            addGap();
        }
    }

    static Tensor tensor(List<RowPartition> levels, boolean denseIfRegular, Buffer buffer) {
        boolean dense = denseIfRegular && levels.stream().allMatch(l -> (long) l.maxLength() * l.nrows() == l.nvals());
        return Tensor.of(
                dense
                        ? Shape.of(levels.stream()
                                .mapToInt(RowPartition::maxLength)
                                .toArray())
                        : ragged(levels),
                buffer);
    }

    private static Shape ragged(List<RowPartition> levels) {
        return Shape.ofLevels(levels, Math.max(levels.size() - 1, 0), DType.INT64);
    }

    static final class Flags extends Cells {
        private final BitSet flags = new BitSet();
        private int size;

        void add(boolean flag) {
            flags.set(size++, flag);
        }

        @Override
        int size() {
            return size;
        }

        @Override
        void addGap() {
            add(false);
        }

        @Override
        String filler() {
            return "False";
        }

        @Override
        String plural() {
            return "true or false";
        }

        @Override
        Object build(List<RowPartition> levels, boolean denseIfRegular) {
            Buffer buffer = Buffer.allocate(DType.BOOL, size);
            flags.stream().forEach(i -> buffer.setLong(i, 1));
            return tensor(levels, denseIfRegular, buffer);
        }
    }

    static final class Texts extends Cells {
        private final List<Bytes> texts = new ArrayList<>();
        private boolean couldBeNumbers = true;

        void add(Bytes text, boolean namesNumber) {
            texts.add(text);
            couldBeNumbers &= namesNumber;
        }

        /** Whether every text so far is one like "NaN", which is a number if numbers follow. */
        boolean couldBeNumbers() {
            return couldBeNumbers;
        }

        Numbers asNumbers() {
            Numbers numbers = new Numbers();
            texts.forEach(text -> numbers.add(requireNonNullElse(JsonSyntax.nonFinite(text.toString()), Double.NaN)));
            return numbers;
        }

        @Override
        int size() {
            return texts.size();
        }

        @Override
        void addGap() {
            Budget.current().charge(8);
            texts.add(Bytes.EMPTY);
        }

        @Override
        String filler() {
            return "\"\"";
        }

        @Override
        String plural() {
            return "text";
        }

        @Override
        Object build(List<RowPartition> levels, boolean denseIfRegular) {
            Budget.current().charge(4L * size());
            return tensor(levels, denseIfRegular, Buffer.wrap(DType.STRING, texts.toArray()));
        }
    }

    static final class Lists extends Cells {
        private final Column items = new Column();
        private final RowSplits splits = new RowSplits();

        Column items() {
            return items;
        }

        void endRow() {
            splits.endRowAt(items.size());
        }

        @Override
        int size() {
            return splits.nrows();
        }

        @Override
        void addGap() {
            endRow();
        }

        @Override
        String filler() {
            return "[]";
        }

        @Override
        String plural() {
            return "lists";
        }

        @Override
        Object build(List<RowPartition> levels, boolean denseIfRegular) {
            List<RowPartition> deeper = new ArrayList<>(levels);
            deeper.add(splits.toPartition());
            return items.build(deeper, denseIfRegular);
        }
    }

    static final class Records extends Cells {
        private final Map<String, Column> fields = new LinkedHashMap<>();
        private int size;

        Map<String, Column> fields() {
            return fields;
        }

        Column field(String name) {
            return fields.computeIfAbsent(name, unseen -> new Column());
        }

        void endRow() {
            size++;
        }

        @Override
        int size() {
            return size;
        }

        @Override
        void addGap() {
            fields.values().forEach(field -> field.addGaps(1));
            endRow();
        }

        @Override
        String filler() {
            return "a record with every field missing";
        }

        @Override
        String plural() {
            return "objects";
        }

        @Override
        Object build(List<RowPartition> levels, boolean denseIfRegular) {
            Map<String, Object> values = new LinkedHashMap<>();
            try (Budget.Hold ignored = Budget.current().hold(values)) {
                fields.forEach((name, field) -> values.put(name, field.build(levels, false)));
                throw dev.deckle.runtime.ErrorKind.NOT_SUPPORTED.of("records are not built yet");
            }
        }
    }
}
