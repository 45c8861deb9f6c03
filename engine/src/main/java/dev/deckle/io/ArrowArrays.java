package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.util.Objects.checkFromToIndex;
import static java.util.Objects.checkIndex;
import static java.util.Objects.requireNonNull;

import dev.deckle.io.ArrowBatch.Node;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.Sizes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.Type;

/** Joins the arrays of one Arrow batch to the columns that collect their values. */
final class ArrowArrays {
    /** An array, as a way to add a range of its values to its column. */
    interface Source {
        void add(int from, int to);

        /** One that adds a value at a time. */
        static Source each(IntConsumer add) {
            Budget budget = Budget.current();
            return (from, to) -> {
                for (int i = from; i < to; i++) {
                    budget.poll();
                    add.accept(i);
                }
            };
        }
    }

    private final ArrowBatch batch;
    private final Map<Long, List<ArrowBatch>> dictionaries;
    private final int depth;

    ArrowArrays(ArrowBatch batch, Map<Long, List<ArrowBatch>> dictionaries, int depth) {
        this.batch = batch;
        this.dictionaries = dictionaries;
        this.depth = Sizes.checkedRank(depth);
    }

    /** Takes the batch's next arrays as the fields of records. */
    Source records(List<Field> fields, Column column) {
        Cells.Records records = column.as(Cells.Records.class, Cells.Records::new);
        Set<String> names = new HashSet<>();
        List<Source> sources = new ArrayList<>();
        for (Field field : fields) {
            String name = ArrowFile.text(field.nameAsByteBuffer());
            Budget.current().charge(256);
            if (!names.add(name)) {
                throw VALUE_ERROR.of("two fields are named '%s'; rename one", JsonSyntax.brief(name));
            }
            try {
                sources.add(named(name, deeper(batch).next(field, records.field(name))));
            } catch (DeckleException e) {
                throw inField(name, e);
            }
        }
        return (from, to) -> {
            sources.forEach(source -> source.add(from, to));
            records.endRows(to - from);
        };
    }

    private static Source named(String name, Source source) {
        return (from, to) -> {
            try {
                source.add(from, to);
            } catch (DeckleException e) {
                throw inField(name, e);
            }
        };
    }

    private static DeckleException inField(String name, DeckleException fault) {
        return fault.kind().isCatchable() ? fault.within("field '" + JsonSyntax.brief(name) + "'") : fault;
    }

    private ArrowArrays deeper(ArrowBatch in) {
        return new ArrowArrays(in, dictionaries, depth + 1);
    }

    private Source next(Field field, Column column) {
        DictionaryEncoding encoding = field.dictionary();
        if (encoding == null) {
            return nextPlain(field, column);
        }
        Node node = batch.nextNode(true);
        ByteBuffer indices = batch.nextBuffer();
        Packed type = encoding.indexType() == null ? Packed.I32 : ArrowLeaves.integer(encoding.indexType());
        TreeMap<Integer, Source> parts = new TreeMap<>();
        int start = 0;
        for (ArrowBatch part : dictionaries.getOrDefault(encoding.id(), List.of(ArrowBatch.empty()))) {
            parts.put(start, deeper(part.again()).nextPlain(field, column));
            start = Math.addExact(start, part.length());
        }
        long size = start;
        return withNulls(node, column, Source.each(i -> {
            int index = (int) checkIndex(type.getLong(indices, i), size);
            Map.Entry<Integer, Source> part = requireNonNull(parts.floorEntry(index));
            part.getValue().add(index - part.getKey(), index - part.getKey() + 1);
        }));
    }

    private Source nextPlain(Field field, Column column) {
        Node node = batch.nextNode(field.typeType() != Type.Null);
        Source values = switch (field.typeType()) {
            case Type.Null -> (from, to) -> column.addGaps(to - from);
            case Type.Struct_ -> records(children(field), column);
            case Type.List, Type.Map -> lists(field, column, Packed.I32, false);
            case Type.LargeList -> lists(field, column, Packed.I64, false);
            case Type.ListView -> lists(field, column, Packed.I32, true);
            case Type.LargeListView -> lists(field, column, Packed.I64, true);
            case Type.FixedSizeList -> uniformLists(field, column);
            case Type.Union, Type.Interval, Type.RunEndEncoded ->
                throw NOT_SUPPORTED.of(
                        "no tensor has Arrow's type %s; cast it to numbers, text, lists or structs",
                        Type.name(field.typeType()));
            default -> ArrowLeaves.next(field, batch, column);
        };
        return withNulls(node, column, values);
    }

    /** One at a time, since their stated number may be damaged. */
    private static List<Field> children(Field field) {
        List<Field> children = new ArrayList<>();
        try (Budget.Hold ignored = Budget.current().hold(children)) {
            while (children.size() < field.childrenLength()) {
                children.add(child(field, children.size()));
            }
            return children;
        }
    }

    private static Field child(Field field, int index) {
        Budget.current().charge(64);
        return field.children(checkIndex(index, field.childrenLength()));
    }

    private static Source withNulls(Node node, Column column, Source values) {
        Budget budget = Budget.current();
        return (from, to) -> {
            checkFromToIndex(from, to, node.length());
            budget.poll();
            int start = from;
            for (int i = from; node.valid() != null && i < to; i++) {
                if (!node.has(i)) {
                    values.add(start, i);
                    column.addGaps(1);
                    start = i + 1;
                }
            }
            values.add(start, to);
        };
    }

    private Source lists(Field field, Column column, Packed offsetType, boolean hasSizes) {
        Cells.Lists lists = column.as(Cells.Lists.class, Cells.Lists::new);
        ByteBuffer offsets = batch.nextBuffer();
        ByteBuffer sizes = hasSizes ? batch.nextBuffer() : null;
        Source items = deeper(batch).next(child(field, 0), lists.items());
        if (sizes != null) {
            return Source.each(row -> {
                int start = offset(offsetType, offsets, row);
                items.add(start, Math.addExact(start, offset(offsetType, sizes, row)));
                lists.endRow();
            });
        }
        // These rows lie end to end, so their items are added at once.
        return (from, to) -> {
            if (from < to) {
                int start = offset(offsetType, offsets, from);
                int last = offset(offsetType, offsets, to);
                int shift = lists.items().size() - start;
                items.add(start, last);
                for (int row = from + 1; row <= to; row++) {
                    int end = offset(offsetType, offsets, row);
                    checkFromToIndex(start, end, last);
                    lists.endRowAt(shift + end);
                    start = end;
                }
            }
        };
    }

    private static int offset(Packed type, ByteBuffer offsets, int row) {
        return Math.toIntExact(type.getLong(offsets, row));
    }

    private Source uniformLists(Field field, Column column) {
        int length = checkIndex(((FixedSizeList) field.type(new FixedSizeList())).listSize(), Integer.MAX_VALUE);
        Cells.UniformLists lists = column.as(Cells.UniformLists.class, () -> new Cells.UniformLists(length));
        Source items = deeper(batch).next(child(field, 0), lists.items());
        return (from, to) -> {
            items.add(Math.multiplyExact(from, length), Math.multiplyExact(to, length));
            lists.endRows(to - from);
        };
    }
}
