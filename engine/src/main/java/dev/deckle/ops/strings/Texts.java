package dev.deckle.ops.strings;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorFormat;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/** What the string ops share: loops over the elements, which pay for the memory that their results take. */
final class Texts {
    /** A string's object and array headers. */
    static final int OVERHEAD = 32;

    private static final int GRAIN = 1 << 12;

    private Texts() {}

    static Object[] elements(String op, Tensor x) {
        requireStrings(op, x);
        return x.buffer().objects();
    }

    static void requireStrings(String op, Tensor x) {
        if (x.dtype() != DType.STRING) {
            throw INVALID_ARGUMENT.of(
                    "%s takes strings, not %s; tf.as_string writes numbers as strings", op, x.dtype());
        }
    }

    static long totalLength(Object[] texts) {
        long total = 0;
        for (Object text : texts) {
            total += ((Bytes) text).length();
        }
        return total;
    }

    /** Runs {@code body} for each index, on several threads. Together they read or write about {@code bytes}. */
    static void forEach(int count, long bytes, IntConsumer body) {
        int grain = (int) Math.max(1, Math.min(GRAIN, 16L * Parallel.GRAIN * count / (bytes + 1)));
        Budget.current().poll(Math.min(bytes, Parallel.GRAIN));
        Parallel.forChunks(count, grain, (from, to) -> {
            for (int i = from; i < to; i++) {
                body.accept(i);
            }
        });
    }

    /** New strings whose lengths are known to add up to at most {@code bytes}. */
    static Tensor make(Shape shape, long bytes, IntFunction<Bytes> element) {
        Budget.current().charge(bytes + (long) OVERHEAD * shape.size());
        Buffer texts = Buffer.allocate(DType.STRING, shape.size());
        forEach(shape.size(), bytes, i -> texts.objects()[i] = element.apply(i));
        return Tensor.of(shape, texts);
    }

    /** Each string changed into one that is at most {@code growth} times as long. */
    static Tensor map(String op, Tensor x, int growth, UnaryOperator<Bytes> change) {
        Object[] texts = elements(op, x);
        return make(x.shape(), growth * totalLength(texts), i -> change.apply((Bytes) texts[i]));
    }

    /** New strings of unforeseen lengths, made one by one on this thread. {@code element} charges for long ones. */
    static Tensor makeInOrder(Shape shape, IntFunction<Bytes> element) {
        Buffer texts = Buffer.allocate(DType.STRING, shape.size());
        Budget budget = Budget.current();
        try (Budget.Hold ignored = budget.hold(texts)) {
            for (int i = 0; i < shape.size(); i++) {
                Bytes text = element.apply(i);
                budget.charge(OVERHEAD + (long) text.length());
                texts.objects()[i] = text;
            }
        }
        return Tensor.of(shape, texts);
    }

    /** An integer or a truth for each string. */
    static Tensor measure(String op, Tensor x, DType dtype, ToLongFunction<Bytes> measure) {
        Object[] texts = elements(op, x);
        Buffer results = Buffer.allocate(dtype, texts.length);
        forEach(texts.length, totalLength(texts), i -> results.setLong(i, measure.applyAsLong((Bytes) texts[i])));
        return Tensor.of(x.shape(), results);
    }

    /** {@code shape} with a row of {@code rows} in place of each element. A scalar's one row is a dense vector. */
    static Shape withRows(Shape shape, RowPartition rows) {
        List<RowPartition> levels = shape.levels();
        levels.add(rows);
        return shape.withLevels(levels, shape.rank());
    }

    static int checkedLength(long length) {
        if (length > Sizes.MAX_ELEMENTS) {
            throw LIMIT_EXCEEDED.of(
                    "a string can have at most %,d bytes, and this one would have %,d", Sizes.MAX_ELEMENTS, length);
        }
        return (int) length;
    }

    static boolean isSpace(byte b) {
        return b == ' ' || (b >= '\t' && b <= '\r');
    }

    /** Names an element for a message, as "b'x' at [1, 0]". */
    static String describe(Tensor x, int index) {
        Bytes text = (Bytes) x.buffer().get(index);
        String shown =
                TensorFormat.bytes(text.slice(0, Math.min(text.length(), 40))) + (text.length() > 40 ? "..." : "");
        return x.rank() == 0
                ? shown
                : shown + " at " + Arrays.toString(x.shape().indexOf(index, x.rank()));
    }
}
