package dev.deckle.io;

import static java.util.Objects.requireNonNullElse;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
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
        boolean dense = denseIfRegular && levels.stream().allMatch(RowPartition::hasEqualRows);
        return Tensor.of(
                dense
                        ? Shape.of(levels.stream()
                                .mapToInt(RowPartition::maxLength)
                                .toArray())
                        : ragged(levels),
                buffer);
    }

    /** Partitioned down to the last dimension that is not declared uniform. */
    private static Shape ragged(List<RowPartition> levels) {
        int raggedRank = Math.max(levels.size() - 1, 0);
        while (raggedRank > 0 && levels.get(raggedRank).isUniform()) {
            raggedRank--;
        }
        return Shape.ofLevels(levels, raggedRank, DType.INT64);
    }

    static final class Flags extends Cells {
        private final Numbers flags = new Numbers(DType.BOOL);

        void add(boolean flag) {
            flags.add(flag ? 1L : 0L);
        }

        @Override
        int size() {
            return flags.size();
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
            return flags.build(levels, denseIfRegular);
        }
    }

    static final class Texts extends Cells {
        private static final int RECENT = 256;

        private final List<Bytes> texts = new ArrayList<>();
        private Bytes[] recent = {};
        private boolean couldBeNumbers = true;

        void add(String text) {
            Budget.current().charge(32L + text.length());
            add(Bytes.utf8(text), false);
        }

        void add(byte[] text) {
            add(Bytes.wrap(text), false);
        }

        void add(Bytes text, boolean namesNumber) {
            texts.add(shared(text));
            couldBeNumbers &= namesNumber;
        }

        /** Long columns mostly repeat a few labels, which then take no memory of their own. */
        private Bytes shared(Bytes text) {
            if (texts.size() < RECENT) {
                return text;
            } else if (recent.length == 0) {
                recent = new Bytes[RECENT];
            }
            int slot = text.hashCode() & (RECENT - 1);
            if (!text.equals(recent[slot])) {
                recent[slot] = text;
            }
            return recent[slot];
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

    /** Lists, whose items are a column of their own. */
    abstract static class Nested extends Cells {
        private final Column items = new Column();

        final Column items() {
            return items;
        }

        abstract RowPartition rows();

        @Override
        final String plural() {
            return "lists";
        }

        @Override
        final Object build(List<RowPartition> levels, boolean denseIfRegular) {
            List<RowPartition> deeper = new ArrayList<>(levels);
            deeper.add(rows());
            return items.build(deeper, denseIfRegular);
        }
    }

    static final class Lists extends Nested {
        private final RowSplits splits = new RowSplits();

        void endRow() {
            endRowAt(items().size());
        }

        void endRowAt(int items) {
            splits.endRowAt(items);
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
        RowPartition rows() {
            return splits.toPartition();
        }
    }

    static final class UniformLists extends Nested {
        private final int length;
        private int size;

        UniformLists(int length) {
            this.length = length;
        }

        void endRows(int count) {
            size = Sizes.checked((long) size + count);
        }

        @Override
        int size() {
            return size;
        }

        @Override
        void addGap() {
            items().addGaps(length);
            endRows(1);
        }

        @Override
        String filler() {
            return "a list with every value missing";
        }

        @Override
        RowPartition rows() {
            return RowPartition.uniform(size, length);
        }
    }

    static final class Records extends Cells {
        private final Map<String, Column> fields = new LinkedHashMap<>();
        private int size;

        Map<String, Column> fields() {
            return fields;
        }

        Column field(String name) {
            return fields.computeIfAbsent(name, unseen -> {
                Budget.current().charge(JsonSyntax.utf8Length(name));
                return new Column();
            });
        }

        void endRows(int count) {
            size = Sizes.checked((long) size + count);
        }

        @Override
        int size() {
            return size;
        }

        @Override
        void addGap() {
            fields.values().forEach(field -> field.addGaps(1));
            endRows(1);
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
                return StructuredTensor.fromFields(values, ragged(levels));
            }
        }
    }
}
