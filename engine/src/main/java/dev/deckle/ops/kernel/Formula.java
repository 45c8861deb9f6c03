package dev.deckle.ops.kernel;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A chain of elementwise primitives on floats, checked but not yet computed. It allocates one result, and takes each part
 * of that through the whole chain while the part is in cache. The bits are those that the primitives give one by one.
 */
public final class Formula {
    /** The elements in a part: with two operands, they fit a second-level cache. */
    private static final int PART = 1 << 14;

    /** These bound the work between two polls, and how many operands a formula keeps from being collected. */
    private static final int MOST_STAGES = 16;

    private static final int MOST_ARRAYS = 3;

    /** A primitive and its operands, where null stands for the result of the stages before. */
    private record Stage(Elementwise op, List<@Nullable Tensor> operands) {
        long arrays() {
            return operands.stream().filter(x -> x != null && x.size() > 1).count();
        }
    }

    private final List<Stage> stages;
    private final Shape shape;
    private final DType dtype;

    private Formula(List<Stage> stages, Shape shape, DType dtype) {
        this.stages = stages;
        this.shape = shape;
        this.dtype = dtype;
    }

    /**
     * The formula for {@code op} of operands that are each a {@link Tensor} or a formula of {@code dtype}. It is null where
     * the primitive must be applied as usual: to be recorded, to raise its error, or for another dtype.
     */
    public static @Nullable Formula of(Elementwise op, DType dtype, Object... operands) {
        if (!op.keepsFloats(dtype) || !Recording.recorders().isEmpty()) {
            return null;
        }
        Shape shape = shapeOf(operands[0]);
        try {
            for (int k = 1; k < operands.length; k++) {
                shape = Broadcast.shape(shape, shapeOf(operands[k]));
            }
        } catch (BroadcastMismatch mismatch) {
            return null;
        }
        long arrays = Arrays.stream(operands).filter(x -> shapeOf(x).size() > 1).count();
        List<Stage> before = List.of();
        @Nullable Tensor[] tensors = new Tensor[operands.length];
        for (int k = 0; k < operands.length; k++) {
            if (!(operands[k] instanceof Formula formula)) {
                tensors[k] = (Tensor) operands[k];
            } else if (before.isEmpty() && formula.goesOn(shape, arrays - 1)) {
                before = formula.stages;
            } else {
                tensors[k] = formula.evaluate();
            }
        }
        Stage last = new Stage(op, Arrays.asList(tensors));
        return new Formula(
                ImmutableList.<Stage>builder().addAll(before).add(last).build(), shape, dtype);
    }

    private static Shape shapeOf(Object operand) {
        return operand instanceof Formula formula ? formula.shape : ((Tensor) operand).shape();
    }

    private boolean goesOn(Shape next, long moreArrays) {
        return stages.size() < MOST_STAGES
                && stages.stream().mapToLong(Stage::arrays).sum() + moreArrays <= MOST_ARRAYS
                && shape.equals(next);
    }

    public DType dtype() {
        return dtype;
    }

    public Tensor evaluate() {
        Tensor result = Tensor.of(shape, Buffer.allocate(dtype, shape.size()));
        Parallel.Chunk[] passes = new Parallel.Chunk[stages.size()];
        boolean costly = false;
        for (int i = 0; i < passes.length; i++) {
            Stage stage = stages.get(i);
            Tensor[] operands = new Tensor[stage.operands.size()];
            Arrays.setAll(operands, k -> requireNonNullElse(stage.operands.get(k), result));
            passes[i] = stage.op.kernel(dtype).pass(operands, shape, result.buffer());
            costly |= stage.op.isCostly();
        }
        Kernel.share(shape.size(), costly, (from, to) -> {
            int part = passes.length == 1 ? to - from : PART;
            for (int at = from; at < to; at += part) {
                for (Parallel.Chunk pass : passes) {
                    pass.run(at, at + Math.min(part, to - at));
                }
            }
        });
        return result;
    }
}
