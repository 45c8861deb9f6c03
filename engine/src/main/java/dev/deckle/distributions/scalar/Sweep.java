package dev.deckle.distributions.scalar;

import static dev.deckle.tensor.DType.FLOAT32;
import static dev.deckle.tensor.DType.FLOAT64;

import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.Lanes;
import dev.deckle.runtime.Budget;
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
    /** The most points that are staged at once. */
    private static final int BLOCK = 1024;

    /** Fewer points than this do not repay setting up a block. */
    private static final int FEW = 32;

    /** Laws are remembered for a batch up to this size. */
    private static final int MOST_REMEMBERED = 1 << 14;

    /** The most that the {@linkplain Law#answers answers} of one law keep, in all and for each point. */
    private static final long BYTES_PER_LAW = 1 << 19;

    private static final long BYTES_PER_POINT = 8;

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
        if (batch.size() == 1 && !batch.isRagged()) {
            askOne(maker.apply(0), question, points, results, grain);
            return Tensor.of(shape, results);
        }
        int each = batch.size() > MOST_REMEMBERED ? 0 : shape.size() / Math.max(batch.size(), 1);
        if (each >= FEW) {
            Budget.current().charge(batch.size() * Math.min(BYTES_PER_LAW, BYTES_PER_POINT * each));
        }
        Members<Answers> members = new Members<>(shape, member -> {
            Law law = maker.apply(member);
            return each < FEW ? point -> question.at(law, point) : law.answers(question, points, each);
        });
        IndexMap repeats = x.shape().equals(shape) ? null : Broadcast.map(x.shape(), shape);
        Parallel.forChunks(shape.size(), grain, (from, to) -> {
            Buffer block = Buffer.scratch(FLOAT64, Math.min(BLOCK, to - from));
            double[] values = block.doubles();
            Cursor<Answers> cursor = new Cursor<>(members, values.length);
            for (int at = from; at < to; at += BLOCK) {
                int count = Math.min(BLOCK, to - at);
                if (repeats == null) {
                    points.copyTo(at, block, 0, count);
                } else {
                    for (Spans spans = repeats.spans(at, at + count); spans.next(); ) {
                        points.gatherTo(spans, block, spans.from() - at);
                    }
                }
                cursor.over(at, count);
                for (int i = 0; i < count; i++) {
                    values[i] = cursor.at(i).at(values[i]);
                }
                block.copyTo(0, results, at, count);
            }
        });
        return Tensor.of(shape, results);
    }

    private static void askOne(Law law, Question question, Buffer points, Buffer results, int grain) {
        int size = points.size();
        if (size < FEW) {
            for (int i = 0; i < size; i++) {
                results.setDouble(i, question.at(law, points.getDouble(i)));
            }
            return;
        }
        boolean floats = points.dtype() == FLOAT32 && results.dtype() == FLOAT32 && size >= BLOCK;
        Lanes.FloatBlock inFloats = floats && question == Question.OfDensity.LOG_PROB ? law.floatLogProbs() : null;
        if (inFloats != null) {
            Parallel.forChunks(size, (from, to) -> inFloats.apply(points.floats(), results.floats(), from, to));
            return;
        }
        Answers answers = law.answers(question, points, size);
        Parallel.forChunks(size, grain, (from, to) -> {
            boolean direct = points.dtype() == FLOAT64 && results.dtype() == FLOAT64;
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
    }

    /** Independent draws in {@code shape}, to which the batch broadcasts. */
    public Tensor draw(Shape shape, DType dtype, long seed) {
        Buffer results = Buffer.allocate(dtype, shape.size());
        Law only = batch.size() == 1 ? maker.apply(0) : null;
        Members<Law> members = only == null ? new Members<>(shape, maker) : null;
        Parallel.forChunks(shape.size(), DRAWS_PER_STREAM, (from, to) -> {
            Draws draws = new Draws(RandomState.stream(RandomState.split(seed, from / DRAWS_PER_STREAM)));
            Buffer block = Buffer.scratch(FLOAT64, Math.min(BLOCK, to - from));
            double[] drawn = block.doubles();
            Cursor<Law> cursor = members == null ? null : new Cursor<>(members, drawn.length);
            for (int at = from; at < to; at += BLOCK) {
                int count = Math.min(BLOCK, to - at);
                if (only != null) {
                    only.drawEach(draws, drawn, count);
                    only.keepInside(drawn, 0, count, dtype);
                } else if (cursor != null) {
                    cursor.over(at, count);
                    for (int i = 0; i < count; i++) {
                        Law law = cursor.at(i);
                        drawn[i] = law.draw(draws);
                        law.keepInside(drawn, i, i + 1, dtype);
                    }
                }
                block.copyTo(0, results, at, count);
            }
        });
        return Tensor.of(shape, results);
    }

    /** Which member of the batch each element of a result belongs to, and what has been made for each. */
    private final class Members<T> {
        private final IndexMap map;
        private final IntFunction<T> make;

        // Racy on purpose: their fields are final, and one that is lost is only made again.
        private final @Nullable Object[] remembered;

        Members(Shape shape, IntFunction<T> make) {
            this.make = make;
            map = Broadcast.map(batch, shape);
            remembered = new Object[batch.size() <= MOST_REMEMBERED && batch.size() < shape.size() ? batch.size() : 0];
        }

        @SuppressWarnings("unchecked")
        T of(int member) {
            if (member >= remembered.length) {
                return make.apply(member);
            }
            Object known = remembered[member];
            if (known == null) {
                known = make.apply(member);
                remembered[member] = known;
            }
            return (T) known;
        }
    }

    /** One thread's way through the members of a block. */
    private static final class Cursor<T> {
        private final Members<T> members;
        private final int[] indices;
        private int member;
        private @Nullable T current;

        Cursor(Members<T> members, int capacity) {
            this.members = members;
            indices = new int[capacity];
        }

        void over(int from, int count) {
            members.map.expand(from, from + count, indices, 0);
        }

        T at(int element) {
            if (current == null || indices[element] != member) {
                member = indices[element];
                current = members.of(member);
            }
            return current;
        }
    }
}
