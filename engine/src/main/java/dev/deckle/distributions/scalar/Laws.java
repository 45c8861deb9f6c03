package dev.deckle.distributions.scalar;

import static dev.deckle.tensor.DType.FLOAT32;
import static dev.deckle.tensor.DType.FLOAT64;

import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.Lanes;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.LoopCopies;
import dev.deckle.runtime.Parallel;
import dev.deckle.runtime.RandomState;
import dev.deckle.special.Draws;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The laws of a batch, asked by the quickest route. Making a law works out its normalising constants, so each is made
 * once if it can be, and one with many points gets a table.
 */
final class Laws {
    /** The loops for small jobs, which would not repay compiling a copy. */
    static final Loops SHARED = new LawLoops();

    private static final LoopCopies<Loops> COPIER =
            new LoopCopies<>(MethodHandles.lookup(), Loops.class, LawLoops.class);
    private static final Map<List<Class<?>>, Loops> COPIES = new ConcurrentHashMap<>();

    /** Fewer points than this do not repay setting up a block, or remembering answers. */
    private static final int FEW = 32;

    /** The most that a law's table or memory keeps, in all and for each of its points. */
    private static final long BYTES_PER_LAW = 1 << 19;

    private static final long BYTES_PER_POINT = 8;

    /** Each run of this many draws has its own random stream. Changing it changes what every seed gives. */
    private static final int DRAWS_PER_STREAM = 1 << 13;

    private final ScalarDistribution family;
    private final Shape batch;
    private final Values values;

    Laws(ScalarDistribution family, Values values) {
        this.family = family;
        this.values = values;
        batch = family.batchShape();
    }

    private Law law(int member) {
        return family.law(values.ofMember(member));
    }

    private Loops loops(Class<?> job, int size) {
        return size < Sweep.BLOCK
                ? SHARED
                : COPIES.computeIfAbsent(List.of(family.getClass(), job), key -> COPIER.newCopy());
    }

    /** How many of the points one member can answer with what it keeps, which is charged. */
    int pointsOfEach(Tensor x) {
        int members = batch.size();
        int each = members == 0 || members > Cursor.MOST_REMEMBERED
                ? 0
                : Broadcast.shape(x.shape(), batch).size() / members;
        if (each < FEW) {
            return 0;
        }
        Budget.current().charge(members * Math.min(BYTES_PER_LAW, BYTES_PER_POINT * each));
        return each;
    }

    /** Any figure that follows from a member's parameters and a point. */
    Tensor ask(Function<Values, Answers> figure, Tensor x, DType dtype, int grain) {
        poll(x, grain);
        return Sweep.ask(batch, member -> figure.apply(values.ofMember(member)), x, dtype, grain);
    }

    /** A job too small to be cut into chunks can still be long, and must not count as one step of a loop. */
    private void poll(Tensor x, int grain) {
        Budget.current().poll((long) Math.max(x.size(), batch.size()) * (Parallel.GRAIN / grain));
    }

    Tensor ask(Question question, Tensor x, DType dtype, int grain) {
        poll(x, grain);
        if (Sweep.isSingle(batch) && x.size() < FEW) {
            return askFew(question, x, dtype);
        }
        boolean floats = question == Question.OfDensity.LOG_PROB && x.dtype() == FLOAT32 && dtype == FLOAT32;
        Lanes.FloatBlock inFloats =
                floats && Sweep.isSingle(batch) && x.size() >= Sweep.BLOCK ? law(0).floatLogProbs() : null;
        if (inFloats != null) {
            Buffer results = Buffer.allocate(dtype, x.size());
            Parallel.forChunks(x.size(), (from, to) -> inFloats.apply(x.buffer().floats(), results.floats(), from, to));
            return Tensor.of(Broadcast.shape(x.shape(), batch), results);
        }
        int each = pointsOfEach(x);
        Loops loops = loops(question.getClass(), Math.max(x.size(), batch.size()));
        if (Sweep.isSingle(batch) || (each >= Tabulated.MANY && law(0).table(question, x.buffer(), each) != null)) {
            return Sweep.ask(batch, member -> answers(law(member), question, x.buffer(), each, loops), x, dtype, grain);
        }
        return Sweep.inBlocks(batch, member -> law(member).remembering(each), x, dtype, grain, (cursor, points) -> {
            if (cursor.seldomRepeats()) {
                loops.askFresh(family, values, cursor, question, points);
            } else {
                loops.askEach(cursor, question, points);
            }
        });
    }

    private Tensor askFew(Question question, Tensor x, DType dtype) {
        Law law = law(0);
        Buffer results = Buffer.allocate(dtype, x.size());
        for (int i = 0; i < x.size(); i++) {
            results.setDouble(i, SHARED.ask(law, question, x.buffer().getDouble(i)));
        }
        return Tensor.of(Broadcast.shape(x.shape(), batch), results);
    }

    private static Answers answers(Law law, Question question, Buffer points, int count, Loops loops) {
        Answers table = law.table(question, points, count);
        return table != null ? table : new Plain(law.remembering(count), question, loops);
    }

    private record Plain(Law law, Question question, Loops loops) implements Answers {
        @Override
        public double at(double x) {
            return loops.ask(law, question, x);
        }

        @Override
        public void atEach(double[] points, double[] results, int from, int to) {
            loops.askOne(law, question, points, results, from, to);
        }
    }

    /** Independent draws in {@code shape}, to which the batch broadcasts. */
    Tensor draw(Shape shape, DType dtype, long seed) {
        Buffer results = Buffer.allocate(dtype, shape.size());
        Loops loops = loops(Draws.class, shape.size());
        Supplier<Cursor<Law>> cursors = batch.size() == 1 ? null : Cursor.over(batch, shape, this::law);
        Parallel.forChunks(shape.size(), DRAWS_PER_STREAM, (from, to) -> {
            Draws draws = new Draws(RandomState.stream(RandomState.split(seed, from / DRAWS_PER_STREAM)));
            Buffer block = Buffer.scratch(FLOAT64, Math.min(Sweep.BLOCK, to - from));
            Cursor<Law> cursor = cursors == null ? null : cursors.get();
            for (int at = from; at < to; at += Sweep.BLOCK) {
                int count = Math.min(Sweep.BLOCK, to - at);
                if (cursor == null) {
                    loops.drawOne(law(0), draws, dtype, block.doubles(), count);
                } else {
                    cursor.moveTo(at, count);
                    if (cursor.seldomRepeats()) {
                        loops.drawFresh(family, values, cursor, draws, dtype, block.doubles());
                    } else {
                        loops.drawEach(cursor, draws, dtype, block.doubles());
                    }
                }
                block.copyTo(0, results, at, count);
            }
        });
        return Tensor.of(shape, results);
    }
}
