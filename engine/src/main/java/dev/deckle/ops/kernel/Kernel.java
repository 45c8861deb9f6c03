package dev.deckle.ops.kernel;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Spans;
import dev.deckle.tensor.Tensor;
import org.jspecify.annotations.Nullable;

/**
 * Runs one elementwise function over operands of any dtype and shape. Operands are broadcast and converted a block at a
 * time into small arrays that stay in cache, so the function's loop is written once and sees only plain arrays.
 */
final class Kernel {
    /** Fewer elements than this do not repay a private copy of the loops. */
    private static final int FEW = 512;

    private static final int COSTLY_GRAIN = 1024;
    private static final Mapper SHARED = new MapLoops();

    private final @Nullable DType lane;
    private final Object function;
    // Racy on purpose: the loops have no state, and a lost copy is only made again.
    private @Nullable Mapper own;

    /** {@code lane} is the dtype in which {@code function} takes its operands, or null for their own. */
    Kernel(@Nullable DType lane, Object function) {
        this.lane = lane;
        this.function = function;
    }

    Buffer run(Tensor[] operands, Shape shape, DType dtype, boolean costly) {
        int size = shape.size();
        Buffer results = Buffer.allocate(dtype, size);
        IndexMap[] maps = new IndexMap[operands.length];
        for (int k = 0; k < operands.length; k++) {
            Shape own = operands[k].shape();
            maps[k] = own.equals(shape) ? IndexMap.line(size, 0, 1) : Broadcast.map(own, shape);
        }
        Mapper mapper = size < FEW ? SHARED : ownMapper();
        if (lane == null) {
            // What the function allocates is live, though only this buffer refers to it yet.
            try (Budget.Hold ignored = Budget.current().hold(results)) {
                runChunk(mapper, operands, maps, results, 0, size);
            }
        } else {
            int grain = costly ? COSTLY_GRAIN : Parallel.GRAIN;
            Parallel.forChunks(size, grain, (from, to) -> runChunk(mapper, operands, maps, results, from, to));
        }
        return results;
    }

    private Mapper ownMapper() {
        Mapper mapper = own;
        if (mapper == null) {
            mapper = Mapper.COPIES.newCopy();
            own = mapper;
        }
        return mapper;
    }

    private void runChunk(Mapper mapper, Tensor[] operands, IndexMap[] maps, Buffer results, int from, int to) {
        int capacity = Math.min(Spans.BLOCK, to - from);
        boolean oneBlock = capacity == results.size();
        Buffer[] staged = new Buffer[operands.length];
        @Nullable Spans[] walks = new Spans[operands.length];
        for (int k = 0; k < operands.length && capacity > 0; k++) {
            Buffer operand = operands[k].buffer();
            DType dtype = lane == null ? operand.dtype() : lane;
            if (oneBlock && operand.dtype() == dtype && maps[k].isIdentity(operand.size())) {
                staged[k] = operand;
                continue;
            }
            staged[k] = Buffer.scratch(dtype, capacity);
            if (operand.size() == 1) {
                operand.copyTo(0, staged[k], 0, 1);
                staged[k].fillFromFirst();
            } else {
                walks[k] = maps[k].spans(from, to);
            }
        }
        DType computed = lane == null || function instanceof Lanes.RealTest ? results.dtype() : lane;
        boolean inPlace = oneBlock && computed == results.dtype();
        Buffer block = inPlace ? results : Buffer.scratch(computed, capacity);
        for (int at = from; at < to; at += capacity) {
            int count = Math.min(capacity, to - at);
            for (int k = 0; k < operands.length; k++) {
                Spans walk = walks[k];
                if (walk != null && walk.next()) {
                    operands[k].buffer().gatherTo(walk, staged[k], 0);
                }
            }
            mapper.map(function, staged, block, count);
            if (!inPlace) {
                block.copyTo(0, results, at, count);
            }
            if (lane == null) {
                Budget.current().poll(count);
            }
        }
    }
}
