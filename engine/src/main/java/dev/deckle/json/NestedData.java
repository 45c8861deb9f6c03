package dev.deckle.json;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.io.JsonSyntax;
import dev.deckle.io.RowSplits;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.NestedLists;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** A tensor's {@code data}: its elements in nested lists. */
final class NestedData {
    private static final String ADVICE =
            "mend the shape, or for rows of different lengths use the kind \"ragged\" with null as the size";

    private final JsonText text;
    private final Budget budget = Budget.current();
    private final List<RowSplits> rows = new ArrayList<>();
    /** The lists or elements seen so far at each depth. */
    private final int[] counts = new int[Sizes.MAX_RANK + 1];

    private int elementDepth = -1;

    private NestedData(JsonText text) {
        this.text = text;
    }

    static void write(Tensor tensor, ValueWriter out) {
        write(tensor.shape().levels(), 0, 0, tensor.buffer(), out, Budget.current());
    }

    private static void write(
            List<RowPartition> levels, int axis, int item, Buffer buffer, ValueWriter out, Budget budget) {
        budget.poll();
        if (axis == levels.size()) {
            Elements.write(buffer, item, out);
            return;
        }
        RowPartition level = levels.get(axis);
        out.json().writeStartArray();
        for (int i = level.start(item), end = level.start(item + 1); i < end; i++) {
            write(levels, axis + 1, i, buffer, out, budget);
        }
        out.json().writeEndArray();
    }

    /**
     * Reads the lists' lengths, and then the elements into a buffer of the right size.
     *
     * @param declared supplies the dimensions that empty lists leave out, and says which partitions are uniform
     * @param raggedRank or -1 to partition down to the last dimension whose size is not declared
     */
    static Tensor read(JsonText text, DType dtype, StaticShape declared, int raggedRank) {
        NestedData data = new NestedData(text);
        try (Budget.Hold ignored = data.budget.hold(data)) {
            Shape shape = data.scan(parser -> data.measure(parser, 0)).shape(declared, raggedRank);
            Buffer buffer = Buffer.allocate(dtype, shape.size());
            data.budget.hold(buffer);
            data.scan(parser -> data.fill(parser, buffer, 0));
            return Tensor.of(shape, buffer);
        }
    }

    @CanIgnoreReturnValue
    private NestedData scan(Consumer<JsonParser> pass) {
        return text.stream(parser -> {
            try {
                pass.accept(parser);
                return this;
            } catch (DeckleException e) {
                throw JsonSyntax.atPath(e, parser);
            }
        });
    }

    private void measure(JsonParser parser, int depth) {
        budget.poll();
        boolean isList = parser.currentToken() == JsonToken.START_ARRAY;
        if (isList ? depth == elementDepth : depth < rows.size()) {
            throw VALUE_ERROR.of("lists and values are side by side here; every value must be equally deep");
        }
        counts[depth]++;
        if (!isList) {
            elementDepth = depth;
            parser.skipChildren();
            return;
        } else if (depth == rows.size()) {
            Sizes.checkedRank(depth + 1);
            rows.add(new RowSplits());
        }
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            measure(parser, depth + 1);
        }
        rows.get(depth).endRowAt(counts[depth + 1]);
    }

    private Shape shape(StaticShape declared, int wantedRaggedRank) {
        int rank = declared.hasRank()
                ? declared.rank()
                : Math.max(rows.size(), elementDepth < 0 ? wantedRaggedRank + 1 : 0);
        if (rank < rows.size() || (elementDepth >= 0 && rank != elementDepth)) {
            throw VALUE_ERROR.of(
                    "the lists are %d deep, but the shape %s has %d dimensions", rows.size(), declared, rank);
        }
        int raggedRank = wantedRaggedRank;
        for (int axis = 1; wantedRaggedRank < 0 && axis < rank; axis++) {
            raggedRank = axis == 1 || declared.dim(axis) == StaticShape.NONE ? axis : raggedRank;
        }
        if (raggedRank < 0 || (raggedRank > 0 && raggedRank >= rank)) {
            throw VALUE_ERROR.of("a ragged tensor needs more dimensions than its ragged rank, but this has %d", rank);
        }
        return NestedLists.shape(
                rows.stream().map(RowSplits::toPartition).toList(),
                declared.hasRank() ? declared : StaticShape.ofRank(rank),
                raggedRank,
                ADVICE);
    }

    /** {@code rows} as a uniform partition, if they all have the length that is {@code declared}. */
    static RowPartition uniform(RowPartition rows, int declared) {
        List<RowPartition> levels = List.of(RowPartition.uniform(1, rows.nrows()), rows);
        return NestedLists.shape(levels, StaticShape.of(rows.nrows(), declared), 1, ADVICE)
                .level(1);
    }

    /** Returns the index after the last one that it filled. */
    @CanIgnoreReturnValue
    private int fill(JsonParser parser, Buffer buffer, int index) {
        budget.poll();
        if (parser.currentToken() != JsonToken.START_ARRAY) {
            Elements.read(text, parser, buffer, index);
            return index + 1;
        }
        int next = index;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            next = fill(parser, buffer, next);
        }
        return next;
    }
}
