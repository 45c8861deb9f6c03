package dev.deckle.distributions.scalar;

import static dev.deckle.tensor.DType.FLOAT32;
import static dev.deckle.tensor.DType.FLOAT64;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.Lanes;
import dev.deckle.runtime.Parallel;
import dev.deckle.runtime.RandomState;
import dev.deckle.special.Draws;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Spans;
import dev.deckle.tensor.Tensor;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Fills a tensor from the laws of a batch, a block at a time on all cores. Making a law works out its normalising
 * constants, so each is made once if it can be, and not for each of its points.
 */
public final class Sweep {
    /** The most points that a law is given at once. */
    public static final int BLOCK = 1024;
    /** Fewer points than this do not repay setting up a block. */
    private static final int FEW = 32;
    /** Laws are remembered for a batch up to this size. */
    private static final int MOST_REMEMBERED = 1 << 14;
    /** Each run of this many draws has its own random stream. Changing it changes what every seed gives. */
    private static final int DRAWS_PER_STREAM = 1 << 13;

    private final Shape batch;
    private final IntFunction<Law> maker;

    /** {@code maker} takes the flat index of a member of the batch. */
    public Sweep(Shape batch, IntFunction<Law> maker) {
        this.batch = batch;
        this.maker = maker;
    }

    /** The answers at {@code x}, which broadcasts with the batch. {@code grain} points are worth a thread. */
    public Tensor ask(Question question, Tensor x, DType dtype, int grain) {
        Shape shape = Broadcast.shape(x.shape(), batch);
        Buffer results = Buffer.allocate(dtype, shape.size());
        Buffer points = x.buffer();
        // A ragged batch of one member has empty rows, and the points beside those have no answer.
        boolean oneLaw = batch.size() == 1 && !batch.isRagged();
        if (oneLaw && shape.size() < FEW) {
            Law law = maker.apply(0);
            for (int i = 0; i < shape.size(); i++) {
                results.setDouble(i, question.at(law, points.getDouble(i)));
            }
            return Tensor.of(shape, results);
        }
        boolean floats = question.equals(Question.LOG_PROB) && oneLaw && dtype == FLOAT32 && x.dtype() == FLOAT32;
        if (floats && shape.size() >= BLOCK && maker.apply(0).floatLogProbs() != null) {
            inFloats(maker.apply(0), points.floats(), results.floats());
            return Tensor.of(shape, results);
        }
        IndexMap repeats = x.shape().equals(shape) ? null : Broadcast.map(x.shape(), shape);
        Members members = new Members(shape);
        Parallel.forChunks(shape.size(), grain, (from, to) -> {
            int capacity = Math.min(BLOCK, to - from);
            Buffer in = Buffer.scratch(FLOAT64, capacity);
            Buffer out = Buffer.scratch(FLOAT64, capacity);
            Cursor cursor = new Cursor(members, capacity);
            for (int at = from; at < to; at += capacity) {
                int count = Math.min(capacity, to - at);
                if (repeats == null) {
                    points.copyTo(at, in, 0, count);
                } else {
                    for (Spans spans = repeats.spans(at, at + count); spans.next(); ) {
                        points.gatherTo(spans, in, spans.from() - at);
                    }
                }
                answer(question, cursor.over(at, count), in.doubles(), out.doubles(), count);
                out.copyTo(0, results, at, count);
            }
        });
        return Tensor.of(shape, results);
    }

    private static void inFloats(Law law, float[] points, float[] results) {
        Parallel.forChunks(points.length, (from, to) -> {
            Lanes.FloatBlock function = requireNonNull(law.floatLogProbs());
            for (int at = from; at < to; at += BLOCK) {
                function.apply(points, results, at, Math.min(at + BLOCK, to));
            }
        });
    }

    private static void answer(Question question, Cursor cursor, double[] points, double[] results, int count) {
        if (cursor.members.map == null) {
            question.atEach(cursor.law(0), points, results, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            results[i] = question.at(cursor.law(i), points[i]);
        }
    }

    /** Independent draws in {@code shape}, to which the batch broadcasts. */
    public Tensor draw(Shape shape, DType dtype, long seed) {
        Buffer results = Buffer.allocate(dtype, shape.size());
        Members members = new Members(shape);
        Parallel.forChunks(shape.size(), DRAWS_PER_STREAM, (from, to) -> {
            Draws draws = new Draws(RandomState.stream(RandomState.split(seed, from / DRAWS_PER_STREAM)));
            int capacity = Math.min(BLOCK, to - from);
            Buffer out = Buffer.scratch(FLOAT64, capacity);
            double[] drawn = out.doubles();
            Cursor cursor = new Cursor(members, capacity);
            for (int at = from; at < to; at += capacity) {
                int count = Math.min(capacity, to - at);
                cursor.over(at, count);
                for (int i = 0; i < count; i++) {
                    drawn[i] = cursor.law(i).sample(draws, dtype);
                }
                out.copyTo(0, results, at, count);
            }
        });
        return Tensor.of(shape, results);
    }

    /** Which member of the batch each element of a result belongs to, and the laws that have been made. */
    private final class Members {
        private final @Nullable IndexMap map;
        // Racy on purpose: laws are immutable, and one that is lost is only made again.
        private final @Nullable Law[] remembered;

        Members(Shape shape) {
            map = batch.size() == 1 ? null : Broadcast.map(batch, shape);
            remembered = new Law[batch.size() <= MOST_REMEMBERED && batch.size() < shape.size() ? batch.size() : 0];
        }

        Law lawOf(int member) {
            if (member >= remembered.length) {
                return maker.apply(member);
            }
            Law known = remembered[member];
            if (known == null) {
                known = maker.apply(member);
                remembered[member] = known;
            }
            return known;
        }
    }

    /** One thread's way through the members of a block. */
    private static final class Cursor {
        private final Members members;
        private final int[] indices;
        private int member;
        private @Nullable Law current;

        Cursor(Members members, int capacity) {
            this.members = members;
            indices = new int[members.map == null ? 0 : capacity];
        }

        @CanIgnoreReturnValue
        Cursor over(int from, int count) {
            if (members.map != null) {
                members.map.expand(from, from + count, indices, 0);
            }
            return this;
        }

        Law law(int element) {
            int wanted = indices.length == 0 ? 0 : indices[element];
            if (current == null || wanted != member) {
                member = wanted;
                current = members.lawOf(wanted);
            }
            return current;
        }
    }
}
