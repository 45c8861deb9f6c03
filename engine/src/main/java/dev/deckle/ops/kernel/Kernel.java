package dev.deckle.ops.kernel;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Spans;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Runs one elementwise function over operands of any dtype and shape. Operands are broadcast and converted a block at a
 * time into small arrays that stay in cache, so the function's loop is written once and sees only plain arrays.
 */
final class Kernel {
    /** Fewer elements than this do not repay a private copy of the loops. */
    private static final int FEW = 512;

    /** With this many, longer chunks still share out evenly, and each sets up its arrays only once. */
    private static final int MANY = 1 << 21;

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
        Mapper mapper = size < FEW ? SHARED : ownMapper();
        int grain = costly ? COSTLY_GRAIN : size < MANY ? Parallel.GRAIN : 4 * Parallel.GRAIN;
        Buffer[] buffers = new Buffer[operands.length];
        Arrays.setAll(buffers, k -> operands[k].buffer());
        if (needsNoStaging(operands, shape, dtype)) {
            Parallel.forChunks(size, grain, (from, to) -> mapper.map(function, buffers, results, from, to));
            return results;
        }
        IndexMap[] maps = new IndexMap[operands.length];
        Arrays.setAll(maps, k -> Broadcast.map(operands[k].shape(), shape));
        if (lane != null) {
            Parallel.forChunks(size, grain, (from, to) -> runStaged(mapper, buffers, maps, results, from, to));
        } else if (size > 0) {
            // What the function allocates is live, though only this buffer refers to it yet.
            try (Budget.Hold ignored = Budget.current().hold(results)) {
                runStaged(mapper, buffers, maps, results, 0, size);
            }
        }
        return results;
    }

    private boolean needsNoStaging(Tensor[] operands, Shape shape, DType dtype) {
        boolean ready = computedDType(dtype) == dtype;
        for (Tensor operand : operands) {
            ready &= operand.dtype() == lane
                    && (operand.shape().equals(shape) || (operand.size() == 1 && Mapper.repeatsScalars(function)));
        }
        return ready;
    }

    private DType computedDType(DType result) {
        return lane == null || function instanceof Lanes.RealTest ? result : lane;
    }

    private Mapper ownMapper() {
        Mapper mapper = own;
        if (mapper == null) {
            mapper = Mapper.COPIES.newCopy();
            own = mapper;
        }
        return mapper;
    }

    private void runStaged(Mapper mapper, Buffer[] operands, IndexMap[] maps, Buffer results, int from, int to) {
        int capacity = Math.min(Spans.BLOCK, to - from);
        Buffer[] staged = new Buffer[operands.length];
        @Nullable Spans[] walks = new Spans[operands.length];
        for (int k = 0; k < operands.length; k++) {
            staged[k] = Buffer.scratch(lane == null ? operands[k].dtype() : lane, capacity);
            if (operands[k].size() == 1) {
                operands[k].copyTo(0, staged[k], 0, 1);
                staged[k].fillFromFirst();
            } else if (!maps[k].isIdentity(operands[k].size())) {
                walks[k] = maps[k].spans(from, to);
            }
        }
        Buffer block = Buffer.scratch(computedDType(results.dtype()), capacity);
        for (int at = from; at < to; at += capacity) {
            int count = Math.min(capacity, to - at);
            for (int k = 0; k < operands.length; k++) {
                Spans walk = walks[k];
                if (walk != null && walk.next()) {
                    operands[k].gatherTo(walk, staged[k], 0);
                } else if (operands[k].size() > 1) {
                    operands[k].copyTo(at, staged[k], 0, count);
                }
            }
            mapper.map(function, staged, block, 0, count);
            block.copyTo(0, results, at, count);
            if (lane == null) {
                Budget.current().poll(count);
            }
        }
    }
}
