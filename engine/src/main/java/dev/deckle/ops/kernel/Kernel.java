package dev.deckle.ops.kernel;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Spans;
import dev.deckle.tensor.Tensor;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs one elementwise function over operands of one dtype and any shapes. Operands are broadcast a block at a time into
 * small arrays that stay in cache, so the function's loop is written once and sees only plain arrays.
 */
final class Kernel {
    /** Fewer elements than this do not repay a private copy of the loops. */
    private static final int FEW = 512;

    private static final int COSTLY_GRAIN = 1024;
    private static final Mapper SHARED = new MapLoops();

    private final Object function;
    // Racy on purpose: the loops have no state, and a lost copy is only made again.
    private @Nullable Mapper own;

    Kernel(Object function) {
        this.function = function;
    }

    /** A kernel of the same function whose loops the JIT compiles afresh, for operands of other dtypes. */
    Kernel copy() {
        return new Kernel(function);
    }

    Buffer run(Tensor[] operands, Shape shape, DType dtype, boolean costly) {
        Buffer results = Buffer.allocate(dtype, shape.size());
        Parallel.Chunk pass = pass(operands, shape, results);
        if (function instanceof Lanes.Boxed) {
            runHere(pass, results);
        } else {
            share(shape.size(), costly, pass);
        }
        return results;
    }

    /** Runs a pass on the idle cores. */
    static void share(int size, boolean costly, Parallel.Chunk pass) {
        if (costly) {
            Parallel.forChunks(size, COSTLY_GRAIN, pass);
        } else {
            Parallel.forChunks(size, pass);
        }
    }

    /** Computes any range of the results. They may be in the buffer of an operand that has their shape. */
    Parallel.Chunk pass(Tensor[] operands, Shape shape, Buffer results) {
        int size = shape.size();
        Mapper mapper = size < FEW ? SHARED : ownMapper();
        Buffer[] buffers = new Buffer[operands.length];
        @Nullable IndexMap[] maps = new IndexMap[operands.length];
        boolean stages = widens(operands[0].dtype()) && size >= FEW;
        for (int k = 0; k < operands.length; k++) {
            buffers[k] = operands[k].buffer();
            if (operands[k].size() != 1 && !operands[k].shape().equals(shape)) {
                maps[k] = Broadcast.map(operands[k].shape(), shape);
                stages = true;
            }
        }
        return stages
                ? (from, to) -> runStaged(mapper, buffers, maps, results, from, to)
                : (from, to) -> mapper.map(function, buffers, results, from, to);
    }

    /** Converted in the function's own loop, each float would wait for the result before it, whose register it reuses. */
    private boolean widens(DType dtype) {
        return dtype == DType.FLOAT32
                && (function instanceof DoubleUnaryOperator || function instanceof DoubleBinaryOperator);
    }

    private Buffer stage(DType dtype, int size) {
        return Buffer.scratch(widens(dtype) ? DType.FLOAT64 : dtype, size);
    }

    private Mapper ownMapper() {
        Mapper mapper = own;
        if (mapper == null) {
            mapper = Mapper.COPIES.newCopy();
            own = mapper;
        }
        return mapper;
    }

    /** On the evaluation's own thread, where what the function allocates is charged and counts as live. */
    private static void runHere(Parallel.Chunk chunk, Buffer results) {
        Budget budget = Budget.current();
        try (Budget.Hold ignored = budget.hold(results)) {
            for (int from = 0; from < results.size(); from += Spans.BLOCK) {
                int count = Math.min(Spans.BLOCK, results.size() - from);
                chunk.run(from, from + count);
                budget.poll(count);
            }
        }
    }

    private void runStaged(
            Mapper mapper, Buffer[] operands, @Nullable IndexMap[] maps, Buffer results, int from, int to) {
        int capacity = Math.min(Spans.BLOCK, to - from);
        Buffer[] staged = new Buffer[operands.length];
        @Nullable Spans[] walks = new Spans[operands.length];
        for (int k = 0; k < operands.length; k++) {
            IndexMap map = maps[k];
            staged[k] = stage(operands[k].dtype(), operands[k].size() == 1 ? 1 : capacity);
            walks[k] = map == null ? null : map.spans(from, to);
        }
        Buffer block = stage(results.dtype(), capacity);
        for (int at = from; at < to; at += capacity) {
            int count = Math.min(capacity, to - at);
            for (int k = 0; k < operands.length; k++) {
                Spans walk = walks[k];
                if (walk != null && walk.next()) {
                    operands[k].gatherTo(walk, staged[k], 0);
                } else if (operands[k].size() == 1) {
                    operands[k].copyTo(0, staged[k], 0, 1);
                } else {
                    operands[k].copyTo(at, staged[k], 0, count);
                }
            }
            mapper.map(function, staged, block, 0, count);
            block.copyTo(0, results, at, count);
        }
    }
}
