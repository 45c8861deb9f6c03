package dev.deckle.distributions.scalar;

import static dev.deckle.tensor.DType.FLOAT64;

import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Spans;
import dev.deckle.tensor.Tensor;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Fills a tensor with what the members of a batch answer at its points, in doubles, a block at a time on all cores. */
public final class Sweep {
    /** The most points that are staged at once. */
    static final int BLOCK = 1024;

    private Sweep() {}

    /** Whether one member answers for every point. A ragged batch of one has empty rows, beside which none does. */
    static boolean isSingle(Shape batch) {
        return batch.size() == 1 && !batch.isRagged();
    }

    /**
     * The answers at {@code x}, which broadcasts with the batch. {@code answers} takes a member's flat index, and {@code
     * grain} points are worth a thread.
     */
    public static Tensor ask(Shape batch, IntFunction<Answers> answers, Tensor x, DType dtype, int grain) {
        if (isSingle(batch)) {
            return askOne(batch, answers.apply(0), x, dtype, grain);
        }
        return inBlocks(batch, answers, x, dtype, grain, (cursor, points) -> {
            for (int i = 0; i < cursor.count(); i++) {
                points[i] = cursor.at(i).at(points[i]);
            }
        });
    }

    private static Tensor askOne(Shape batch, Answers answers, Tensor x, DType dtype, int grain) {
        Buffer points = x.buffer();
        Buffer results = Buffer.allocate(dtype, x.size());
        boolean direct = x.dtype() == FLOAT64 && dtype == FLOAT64;
        Parallel.forChunks(x.size(), grain, (from, to) -> {
            Buffer in = direct ? points : Buffer.scratch(FLOAT64, Math.min(BLOCK, to - from));
            Buffer out = direct ? results : Buffer.scratch(FLOAT64, in.size());
            for (int at = from; at < to; at += BLOCK) {
                int count = Math.min(BLOCK, to - at);
                if (direct) {
                    answers.atEach(in.doubles(), out.doubles(), at, at + count);
                } else {
                    points.copyTo(at, in, 0, count);
                    answers.atEach(in.doubles(), out.doubles(), 0, count);
                    out.copyTo(0, results, at, count);
                }
            }
        });
        return Tensor.of(Broadcast.shape(x.shape(), batch), results);
    }

    /** {@code answer} replaces each point of a block by its answer. */
    static <T> Tensor inBlocks(
            Shape batch,
            IntFunction<T> make,
            Tensor x,
            DType dtype,
            int grain,
            BiConsumer<Cursor<T>, double[]> answer) {
        Shape shape = Broadcast.shape(x.shape(), batch);
        Buffer results = Buffer.allocate(dtype, shape.size());
        IndexMap repeats = x.shape().equals(shape) ? null : Broadcast.map(x.shape(), shape);
        Supplier<Cursor<T>> cursors = Cursor.over(batch, shape, make);
        Parallel.forChunks(shape.size(), grain, (from, to) -> {
            Buffer block = Buffer.scratch(FLOAT64, Math.min(BLOCK, to - from));
            Cursor<T> cursor = cursors.get();
            for (int at = from; at < to; at += BLOCK) {
                int count = Math.min(BLOCK, to - at);
                if (repeats == null) {
                    x.buffer().copyTo(at, block, 0, count);
                } else {
                    for (Spans spans = repeats.spans(at, at + count); spans.next(); ) {
                        x.buffer().gatherTo(spans, block, spans.from() - at);
                    }
                }
                cursor.moveTo(at, count);
                answer.accept(cursor, block.doubles());
                block.copyTo(0, results, at, count);
            }
        });
        return Tensor.of(shape, results);
    }
}
